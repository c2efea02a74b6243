"""The manual's links, and the programs that it quotes."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from pages import FENCE, PAGES, SOURCE, examples_of


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Pages(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_to_its_heading(self) -> None:
        links = [(page, *link) for page in [*PAGES, SOURCE / "CHANGELOG.md"]
                 for link in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))]
        self.assertGreater(len(links), 100)
        for page, name, anchor in links:
            with self.subTest(f"{page.name}: {name}#{anchor}"):
                target = page.parent / name if name else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self) -> None:
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name})", prose_of(PAGES[0]))

    def test_quoted_programs_are_those_that_are_built(self) -> None:
        for page, file in (("README.md", "tools/examples/triangle.cpp"),
                           ("docs/benchmarks.md", "bench/loops/custom/halving.cpp")):
            source = (SOURCE / file).read_text(encoding="utf-8")
            self.assertIn(source[source.index("#include"):], [example.text for example in examples_of(SOURCE / page)])

    def test_the_toon_example_draws_flat_bands_or_without_a_light_none(self) -> None:
        program = Path(os.environ.get("RASTRUM_BUILD", SOURCE / "build")) / "example-toon"
        # The background and the outline have a colour each.
        for lights, bands in (('{"type": "directional", "direction": [0, -1, 0]}', 3), ("", 1)):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "ball.json").write_text(
                    f'{{"lights": [{lights}], "meshes": {{"it": {{"shape": "sphere"}}}}, "nodes": [{{"mesh": "it"}}]}}')
                subprocess.run([program, "ball.json"], cwd=folder, check=True)
                with Image.open(Path(folder, "toon.png")) as picture:
                    self.assertEqual(len(picture.getcolors()), 2 + bands)

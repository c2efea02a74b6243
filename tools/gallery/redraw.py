#!/usr/bin/python3
"""Redraws docs/gallery.md and its pictures from every scene in scenes/gallery. It needs Pillow."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote

from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
WIDTH = 960  # Wider pictures are scaled down to it.
TITLES = {"csg": "Constructive solid geometry", "l-system": "L-systems"}  # The others are their files' names.
INTRODUCTION = """# Gallery

Each picture is one scene file in [`scenes/gallery/`](../scenes/gallery). To draw one at its full size:

```sh
rastrum render scenes/gallery/spot.json -o spot.png
```

`tools/gallery/redraw.py` writes this page and its pictures. A caption is the scene's `about`.
"""


def as_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|~])", r"\\\1", " ".join(text.split()))


def draw(program: Path, scene: Path, picture: Path) -> None:
    """Renders a scene, and keeps it as a small WebP file."""
    whole = picture.with_suffix(".png")
    if subprocess.run([program, "render", scene, "-o", whole], check=False).returncode != 0:
        sys.exit(f"{scene} cannot be drawn")
    with Image.open(whole) as image:
        image.thumbnail((WIDTH, image.height), Image.Resampling.LANCZOS)
        image.save(picture, quality=85)


def section(scene: Path) -> str:
    about = json.loads(scene.read_bytes()).get("about")
    if not about:
        sys.exit(f'{scene} needs an "about", for its caption')
    title = as_markdown(TITLES.get(scene.stem, scene.stem.replace("-", " ").capitalize()))
    return (f"\n## {title}\n\n![{title}](images/gallery/{quote(scene.stem)}.webp)\n\n"
            f"{as_markdown(about)} [`{scene.name}`](../scenes/gallery/{quote(scene.name)})\n")


def page_of(scenes: list[Path]) -> str:
    return INTRODUCTION + "".join(section(scene) for scene in scenes)


def redraw(program: Path, scenes: list[Path], docs: Path) -> None:
    """Changes nothing until every scene has been drawn."""
    with tempfile.TemporaryDirectory() as folder:
        drawn = {scene: Path(folder) / f"{scene.stem}.webp" for scene in scenes}
        for scene, picture in drawn.items():
            draw(program, scene, picture)
        page = page_of(scenes)

        pictures = docs / "images" / "gallery"
        pictures.mkdir(parents=True, exist_ok=True)
        for old in pictures.glob("*.webp"):
            old.unlink()
        for picture in drawn.values():
            (pictures / picture.name).write_bytes(picture.read_bytes())
        (docs / "gallery.md").write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=SOURCE / "build" / "rastrum", help="default: build/rastrum")
    parser.add_argument("--docs", type=Path, default=SOURCE / "docs", help="the folder to write to; default: docs")
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        sys.exit(f"there is no program {arguments.program}; build it first, or give --program")
    redraw(arguments.program.resolve(), sorted((SOURCE / "scenes" / "gallery").glob("*.json")), arguments.docs)


if __name__ == "__main__":
    main()

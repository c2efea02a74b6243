"""bench/report."""

import base64
import json
import re
import sys
from xml.etree import ElementTree

from programs import BUILD, SOURCE, ProgramTest


class ReportTest(ProgramTest):
    def report(self, *arguments: str, status: int = 0) -> str:
        """Returns the output file, or the message if it is to fail."""
        command = (sys.executable, "-B", SOURCE / "bench/report/report.py", "-o", "out")
        message = self.call(*command, *arguments, status=status)
        return message if status else (self.folder / "out").read_text(encoding="utf-8")

    def write_run(self, file: str, speeds: dict[str, list[float]], error: str = "") -> None:
        rows: list[dict[str, object]] = [
            {"run_name": name, "run_type": "iteration", "cpu_time": 1, "time_unit": "ms", "pixels_per_second": speed}
            for name, repetitions in speeds.items()
            for speed in repetitions
        ]
        if error:
            rows.append({"run_name": "a/b/c", "run_type": "iteration", "error_occurred": True, "error_message": error})
        (self.folder / file).write_text(json.dumps({"context": {"host_name": error}, "benchmarks": rows}))

    def test_a_real_run_becomes_a_page_that_needs_no_other_file(self) -> None:
        pattern = "--benchmark_filter=lines/level/.*length:(4|16)$|^blend|^scale/draws"
        self.call(BUILD / "rastrum-bench", "--check", pattern, "--benchmark_out=run.json")
        page = self.report("run.json")
        links = re.findall(r'(?:src|href)="([^#][^"]*)"', page)
        self.assertEqual(len(links), 3)
        for link, line in zip(links, ("bresenham", "portable", "long_thin")):
            self.assertIn(line, base64.b64decode(link.removeprefix("data:image/svg+xml;base64,")).decode())
        self.assertNotRegex(page, r"<script|@import|url\(")
        self.assertTrue(ElementTree.fromstring(self.report("run.json", "--plot", "lines/level")).tag.endswith("svg"))

    def test_a_change_counts_only_beyond_the_noise(self) -> None:
        steady, higher, noisy = [99.0, 100, 101], [119.0, 120, 121], [60.0, 100, 140]
        old = dict.fromkeys(("c/up/x", "c/down/x", "c/slight/x"), steady)
        self.write_run("old.json", old | {"c/noisy/x": noisy, "c/once/x": [100]})
        new: dict[str, list[float]] = {"c/up/x": higher, "c/down/x": [49, 50, 51], "c/noisy/x": higher}
        self.write_run("new.json", new | {"c/once/x": [200], "c/slight/x": [103, 103, 103], "c/added/x": steady})
        rows = self.report("new.json", "--baseline", "old.json").split("<tr>")
        for name, texts in {
            "up": ("1.20×", "±1.8%", ">faster<"),
            "down": ("0.50×", ">slower<"),
            "noisy": ("1.20×", "±40.8%", ">within noise<"),
            "slight": ("1.03×", ">within noise<"),
            "once": ("2.00×", ">noise unknown<"),
            "added": ("not timed in the baseline",),
        }.items():
            row = next(row for row in rows if f"c/{name}/x" in row)
            for text in texts:
                self.assertIn(text, row)

    def test_names_stay_text(self) -> None:
        name = '<i>"--> & $^$'
        self.write_run("run.json", {f"{name}/_{name}/{name}:{x}": [x] for x in (1, 2)}, error=f"failed {name}")
        page = self.report("run.json")
        self.assertNotIn("<i>", page)
        self.assertIn("failed &lt;i&gt;&#34;--&gt; &amp; $^$", page)
        tags = {element.tag for element in ElementTree.fromstring(self.report("run.json", "--plot", name)).iter()}
        self.assertFalse([tag for tag in tags if tag.endswith("}i")])

    def test_bad_input_gets_one_line(self) -> None:
        self.write_run("run.json", {"c/row/bar": [1]})
        self.write_run("negative.json", {"c/row/bar": [-1]})
        self.write_run("empty.json", {})
        (self.folder / "cut.json").write_text('{"benchmarks": [')
        (self.folder / "other.json").write_text("{}")
        for arguments in (["missing.json"], ["cut.json"], ["other.json"], ["negative.json"], ["empty.json"],
                          ["run.json", "--plot", "d"], ["run.json", "-o", "run.json"]):
            (line,) = self.report(*arguments, status=1).splitlines()
            self.assertIn(arguments[0], line)
        self.assertFalse((self.folder / "out").exists())

"""rastrum-bench and rastrum-workloads."""

import json
from pathlib import Path
from typing import Any

from programs import BUILD, ProgramTest


class HarnessTest(ProgramTest):
    def results(self, program: str, pattern: str, status: int = 0) -> list[dict[str, Any]]:
        flags = ("--check", f"--benchmark_filter={pattern}", "--benchmark_out=run.json")
        self.call(BUILD / program, *flags, status=status)
        rows: list[dict[str, Any]] = json.loads((self.folder / "run.json").read_text())["benchmarks"]
        return rows

    def test_a_wrong_loop_gets_an_error_and_no_time(self) -> None:
        expected = {
            "wrong_ties": "adds or repeats pixel",
            "wrong_gap": "misses pixel",
            "wrong_line_gap": "misses pixel",
            "wrong_repeat": "adds or repeats pixel",
            "wrong_primitive": "only the primitives that it took",
            "wrong_samples": "sample 8 of 8",
            "wrong_place": "blocks of its tile",
            "wrong_stall": "advance",
        }
        rows = self.results("test-wrong-loops", "/wrong_", status=1)
        self.assertEqual({row["name"].split("/")[2] for row in rows}, set(expected))
        for row in rows:
            self.assertIn(expected[row["name"].split("/")[2]], row["error_message"])
            self.assertEqual(row["real_time"], 0)
            self.assertNotIn("pixels_per_second", row)

    def test_a_right_loop_is_timed_on_primitives_of_the_stated_size(self) -> None:
        rows = self.results("test-wrong-loops", "right_angled/right/area:(0.25|64|2073600)$")
        areas = [row["pixels_per_second"] / row["primitives_per_second"] for row in rows]
        for area, expected in zip(areas, (0.25, 64, 1920 * 1080), strict=True):
            self.assertAlmostEqual(area / expected, 1, delta=0.05)

    def test_a_file_of_custom_loops_is_swept(self) -> None:
        self.assertEqual(len(self.results("rastrum-bench", "regular/halving/area:4$")), 1)

    def test_usage_errors(self) -> None:
        self.assertIn("--chekc", self.call(BUILD / "rastrum-bench", "--chekc", status=2))
        self.call(BUILD / "rastrum-bench", "--benchmark_filter=nothing", status=1)
        self.assertIn("hal", self.call(BUILD / "rastrum-workloads", "out", "hal", status=2))
        self.call(BUILD / "rastrum-workloads", "out", "--size", "0x5", status=2)
        self.call(BUILD / "rastrum-workloads", "out", "hall", "--state", status=2)

    def test_rastrum_bench_reads_all_twelve_workloads(self) -> None:
        scenes = self.call(BUILD / "rastrum-workloads", "out", "--size", "96x64", "--amount", "0.002").split()
        self.assertEqual(len(scenes), 12)
        for scene in scenes:
            timing = json.loads(self.call(BUILD / "rastrum", "bench", scene, "--frames", "1", "--json", "--strict"))
            own_sizes = {"thumbnail": [256, 256], "fill": [192, 128]}
            self.assertEqual(timing["size"], own_sizes.get(Path(scene).stem, [96, 64]))
            shaded = next(step["out"] for step in timing["stages"] if step["step"] == "shade")
            self.assertGreater(shaded, 0, scene)

    def test_the_seed_decides_a_workload(self) -> None:
        def ball(seed: str) -> bytes:
            self.call(BUILD / "rastrum-workloads", ".", "scan", "--amount", "0.01", "--seed", seed)
            return (self.folder / "scan/ball.obj").read_bytes()

        self.assertEqual(ball("5"), ball("5"))
        self.assertNotEqual(ball("5"), ball("6"))

#!/usr/bin/python3 -B
"""Times every feature on a small and a large input, and ranks them by how far each is from what it should cost.

docs/feature-times.md explains the baseline. It needs NumPy, Pillow and draco_encoder.
"""

import argparse
import functools
import http.client
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import urlsplit

from features import MODEL, SIZES, Feature, Json, Size, all_features
from model_files import MODEL_WRITERS, write_inputs

BUILD = Path(__file__).resolve().parents[2] / "build"
MS_PER_BYTE, MS_PER_STEP = 1e-6, 5e-6
MOST_RUNS, ENOUGH_MS = 3, 250


@dataclass(frozen=True)
class Timing:
    feature: Feature
    through: str
    size: Size
    ms: float
    baseline_ms: float

    @property
    def distance(self) -> float:
        return self.ms / self.baseline_ms


class Stopwatch:
    """Runs the program in the folder that holds the inputs of one size."""

    def __init__(self, program: Path, folder: Path, size: Size):
        self.program, self.folder, self.size = program, folder, size
        if not all((folder / name).exists() for name in (*MODEL_WRITERS, "wrong.png")):
            write_inputs(folder, size.triangles, size.image_side)
            self.output(f"render {MODEL} -o right.png")
            self.output(f"inspect {MODEL} --break no-depth-test -o out/")
            shutil.copy(folder / "out" / "final.png", folder / "wrong.png")

    def output(self, arguments: str) -> Any:
        """Runs a command, and returns what it prints if it has --json."""
        done = subprocess.run([str(self.program), *shlex.split(arguments)], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE if "--json" in arguments else subprocess.DEVNULL,
                              stderr=subprocess.PIPE)
        if done.returncode != 0 and done.stderr:  # A check that finds a difference has no message.
            sys.exit(f"rastrum {arguments}: {done.stderr}")
        return json.loads(done.stdout or "null")

    def file_of(self, subject: "str | Json") -> str:
        if isinstance(subject, str):
            return subject
        text = json.dumps(subject)
        name = f"scene-{zlib.crc32(text.encode()):08x}.json"
        (self.folder / name).write_text(text)
        return name

    @functools.cache
    def command_ms(self, command: str, file: str, options: str = "") -> float:
        if command == "render" and "-o " not in options:
            options += " -o out/"
        runs: list[float] = []
        while len(runs) < MOST_RUNS and sum(runs) < ENOUGH_MS:
            start = time.perf_counter()
            self.output(f"{command} {file} {options}")
            runs.append(1000 * (time.perf_counter() - start))
        return min(runs)

    @functools.cache
    def frame_ms(self, file: str, options: str = "") -> float:
        return float(min(self.output(f"bench {file} {options} --frames 3 --json")["frame_ms"]))

    def request_ms(self, feature: Feature) -> float:
        """Each request has a new camera, as in a drag."""
        runs = []
        with subprocess.Popen([str(self.program), "teach", MODEL, "--port", "0"], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout is not None
                address = urlsplit(server.stdout.readline().strip()).netloc
                for turn in range(4):
                    body = dict(feature.request or {}, view={"camera": {"eye": [3 + turn / 50, 2.1, 4.3]}})
                    connection = http.client.HTTPConnection(address)
                    start = time.perf_counter()
                    connection.request("POST", f"/api/{feature.options}", json.dumps(body).encode(),
                                       {"Content-Type": "application/json", "Origin": f"http://{address}"})
                    reply = connection.getresponse()
                    content = reply.read()
                    runs.append(1000 * (time.perf_counter() - start))
                    connection.close()
                    if reply.status != 200:
                        sys.exit(f"teach {feature.name}: {content.decode()}")
            finally:
                server.terminate()
        return statistics.median(runs[1:])

    def plain_ms_for_triangles_of(self, file: str) -> float:
        census = self.output(f"info {file} --json")
        empty = self.command_ms("render", self.file_of({}))
        share = (census["triangles"] + census["lines"]) / self.size.triangles
        return empty + float(share) * (self.command_ms("render", MODEL) - empty)

    def time(self, feature: Feature) -> Iterator[Timing]:
        file = self.file_of(feature.subject)
        # Reading them also brings them into the page cache.
        size = feature.bytes + sum(len((self.folder / name).read_bytes()) for name in feature.files)
        work = size * MS_PER_BYTE + feature.steps * MS_PER_STEP
        if feature.command == "teach":
            yield Timing(feature, "request", self.size, self.request_ms(feature),
                         feature.frames * self.frame_ms(MODEL) + work)
            return
        if feature.plain is None:
            work += self.plain_ms_for_triangles_of(file)
        else:
            plain = self.file_of(feature.plain)
            work += self.command_ms("render", plain) + (feature.frames - 1) * self.frame_ms(plain)
            if feature.times_frame:
                yield Timing(feature, "frame", self.size, self.frame_ms(file, feature.options),
                             feature.frames * self.frame_ms(plain))
        yield Timing(feature, "command", self.size, self.command_ms(feature.command, file, feature.options), work)


def time_features(program: Path, folder: Path, size: Size, only: str) -> list[Timing]:
    # Outputs go to memory, since a disk's delays would swamp the small ones.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as outputs:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "out").unlink(missing_ok=True)
        (folder / "out").symlink_to(outputs)
        stopwatch = Stopwatch(program, folder, size)
        print(f"{size.name}: a plain render takes {stopwatch.command_ms('render', MODEL):.1f} ms, and a plain frame "
              f"{stopwatch.frame_ms(MODEL):.2f} ms", file=sys.stderr)
        return [timing for feature in all_features(size) if re.search(only, f"{feature.group} {feature.name}")
                for timing in stopwatch.time(feature)]


def print_ranking(timings: list[Timing]) -> None:
    rows: dict[tuple[str, str, str], list[Timing]] = {}
    for timing in timings:
        rows.setdefault((timing.feature.group, timing.feature.name, timing.through), []).append(timing)
    sizes = [timing.size.name.capitalize() for timing in next(iter(rows.values()), [])]
    print("| Group | Feature | Timed |" + "".join(f" {size}, ms | Distance |" for size in sizes))
    print("|---|---|---|" + "--:|--:|" * len(sizes))
    for (group, name, through), row in sorted(rows.items(), key=lambda item: -max(each.distance for each in item[1])):
        name = re.sub("--.*", r"`\g<0>`", name)
        print(f"| {group} | {name} | {through} |" + "".join(f" {each.ms:,.1f} | {each.distance:.1f} |" for each in row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=BUILD / "rastrum")
    parser.add_argument("--folder", type=Path, default=BUILD / "feature-inputs", help="keeps the inputs between runs")
    parser.add_argument("--only", default="", metavar="REGEX", help='features whose "group name" it finds')
    parser.add_argument("--size", choices=[size.name for size in SIZES], help="one in place of both")
    arguments = parser.parse_args()
    timings: list[Timing] = []
    for size in SIZES:
        if arguments.size not in (None, size.name):
            continue
        timings += time_features(arguments.program.resolve(), arguments.folder.resolve() / size.name, size,
                                 arguments.only)
    print_ranking(timings)


if __name__ == "__main__":
    main()

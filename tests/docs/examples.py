"""Runs the fenced examples of README.md and docs/*.md. An example that it has no way to run is a failure.

Each page's examples run in turn, in a new folder of stand-ins. CMakeLists.txt has the commands that start this.
"""

import argparse
import difflib
import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

from PIL import Image

from pages import PAGES, Example, examples_of
from stand_ins import FARM, write_stand_ins

# Examples that build, install or time something. The patterns match from the start of "LANGUAGE TEXT".
LEFT_TO = {
    r"sh tools/test\b": ".ci/run",
    r"sh .*(cmake --install|cpack )|cmake ": "tests/package/run",
    r"js ": "tests/teach/run",
    r"sh .*--target check-docs": "this run",
    r"sh (tools/(quickstart|fuzz|other-builds)|RASTRUM_FUZZ_TARGET=|tools/gallery/|sudo apt|cmake --(build|preset))":
        "a run by hand: it builds, or changes the checkout",
    r"sh (build/rastrum-(bench|workloads|versus-llvmpipe)|bench/|build/rastrum bench out/|(rastrum render|f3d) FILE)":
        "a run by hand: it is a benchmark",
}
SLOW = r"cpp |sh (?s:.*)(--frames|arm\.gif|ffmpeg|\| man )"


class Failure(Exception):
    pass


def run(command: str, statuses: tuple[int, ...] = (0,)) -> str:
    """Returns what it prints. A warning is a failure too."""
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, errors="replace", timeout=600, check=False)
    if done.returncode not in statuses or re.search("^rastrum: (warning|error)", done.stderr, re.M):
        raise Failure(f"exit status {done.returncode}\n{done.stdout[-1000:]}{done.stderr[-1000:]}")
    return done.stdout


def serve(command: str) -> None:
    with subprocess.Popen(["bash", "-c", f"exec {command} --port 0"], stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.DEVNULL) as server:
        try:
            address = re.search(r"http://([^/]+)/", server.stdout.readline() if server.stdout else "")
            if not address:
                raise Failure("it printed no address")
            connection = http.client.HTTPConnection(address[1])
            connection.request("GET", "/")
            if connection.getresponse().status != 200:
                raise Failure("it served no page")
        finally:
            server.terminate()


def run_command(example: Example) -> str:
    """The pictures that its comment names must be there afterwards."""
    command, _, comment = example.text.partition(" # ")
    if re.match(r"(build/)?rastrum teach", command):
        serve(command)
        return ""
    output = run(command, (0, 1) if re.match(r"(build/)?rastrum check", command) else (0,))
    for name in re.findall(r"[\w/-]+\.png", comment):
        if not any(Path().rglob(name)):
            raise Failure(f"it wrote no {name}")
    return output


def run_transcript(example: Example) -> None:
    command, _, expected = example.text.removeprefix("$ ").partition("\n")
    output = run_command(Example(example.page, example.line, "sh", command))
    if output != expected:
        raise Failure("".join(difflib.unified_diff(expected.splitlines(True), output.splitlines(True), "page", "run")))


def scene_with(part: dict[str, Any]) -> dict[str, Any]:
    """A scene that draws a part of one. Its keys tell which part it is, and Rastrum refuses any that do not fit."""
    if "nodes" in part or "simulations" in part:
        return part
    if "shape" in part:
        return {"ambient": 1, "meshes": {"it": part}, "nodes": [{"mesh": "it"}]}
    if "node" in part:
        part = {"animations": [part], "time": 0.5}
    elif "texture_units" in part:
        part = {"materials": {"it": part}}
    elif all(isinstance(value, dict) and "stencil" in value for value in part.values()):
        part = {"materials": part}
    scene = {**FARM, **part}
    if "materials" in part:  # Only what is used is loaded.
        scene["nodes"] = [{"mesh": "box", "material": name} for name in part["materials"]]
    return scene


def run_json(example: Example) -> None:
    """A block holds one object, or several that each start a line, or the members of one."""
    text = example.text if example.text.startswith("{") else f"{{{example.text}}}"
    for part in map(json.loads, re.split(r"\n(?=\{)", text)):
        is_results = "final" in part
        Path("example.json").write_text(json.dumps(part if is_results else scene_with(part)), encoding="utf-8")
        if is_results:
            run("rastrum check triangle.json example.json")
            continue
        run("rastrum render example.json")
        with Image.open("example.png") as picture:
            if picture.getcolors(1):
                raise Failure("its picture is empty")


def run_python(example: Example) -> None:
    Path("example.py").write_text(example.text, encoding="utf-8")
    run(f"'{sys.executable}' example.py")


RUNNERS: dict[str, Callable[[Example], object]] = {
    "sh": run_command, "transcript": run_transcript, "json": run_json, "python": run_python,
    "cpp": lambda example: run(f"docs-snippets {example.place}")}


def verdict_on(example: Example, quick: bool) -> str:
    words = f"{example.language} {example.text}"
    for pattern, check in LEFT_TO.items():
        if re.match(pattern, words):
            return f"left to {check}"
    if quick and re.match(SLOW, words):
        return "left to check-docs"
    try:
        if example.language not in RUNNERS:
            raise Failure(f'there is no way to run a block of "{example.language}"')
        RUNNERS[example.language](example)
    except (Failure, json.JSONDecodeError) as failure:
        return f"FAILED\n{example.text}\n{failure}"
    return "passed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--quick", action="store_true", help="leave out C++, long sequences, ffmpeg and man")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    os.environ.update(PATH=f"{build}:{os.environ['PATH']}", SLURM_ARRAY_TASK_ID="0")
    verdicts = []
    with tempfile.TemporaryDirectory() as scratch:
        write_stand_ins(Path(scratch) / "stand-ins", build)
        for page in PAGES:
            os.chdir(shutil.copytree(Path(scratch) / "stand-ins", Path(scratch) / page.name, symlinks=True))
            for example in examples_of(page):
                verdicts.append(verdict_on(example, arguments.quick))
                print(f"{example.place}: {example.language}: {verdicts[-1]}", flush=True)
    failures = sum(verdict.startswith("FAILED") for verdict in verdicts)
    print(f"Of {len(verdicts)} examples, {verdicts.count('passed')} passed and {failures} failed.")
    sys.exit(1 if failures or "passed" not in verdicts else 0)


if __name__ == "__main__":
    main()

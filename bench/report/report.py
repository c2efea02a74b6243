#!/usr/bin/python3 -B
"""Turns rastrum-bench's JSON into a self-contained HTML page, or one of its plots into SVG."""

import argparse
import sys
from pathlib import Path

from page import page_html
from plots import chart_svg
from results import ReportError, Run, read_run

EXAMPLES = """examples:
  report.py run.json -o report.html
  report.py after.json --baseline before.json -o change.html
  report.py run.json --plot triangles/regular -o triangles.svg"""


def plot_svg(name: str, run: Run, baseline: Run | None) -> str:
    charts = run.charts()
    if name not in charts:
        raise ReportError(f"{run.name}: no plot is named {name}; it has {', '.join(charts)}")
    return chart_svg(charts[name], baseline.charts().get(name, []) if baseline else [])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("run", type=Path, help="the file that --benchmark_out wrote")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="an earlier run to compare with")
    parser.add_argument("--plot", metavar="NAME", help="write only this plot, as SVG")
    arguments = parser.parse_args()
    try:
        run = read_run(arguments.run)
        baseline = read_run(arguments.baseline) if arguments.baseline else None
        inputs = (arguments.run, arguments.baseline or arguments.run)
        if arguments.output.exists() and any(map(arguments.output.samefile, inputs)):
            raise ReportError(f"{arguments.output}: this is an input; choose another name with -o")
        text = plot_svg(arguments.plot, run, baseline) if arguments.plot else page_html(run, baseline)
        arguments.output.write_text(text, encoding="utf-8")
    except (ReportError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()

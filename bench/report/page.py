"""Fills in page.html. Plots are embedded as images, so the page needs no other file and runs no script."""

import base64
import math
import statistics
from pathlib import Path

import jinja2

from plots import chart_svg
from results import LEAST_CHANGE, LEAST_REPETITIONS, Change, Run, with_prefix


def page_html(run: Run, baseline: Run | None) -> str:
    earlier = baseline.results if baseline else {}
    earlier_charts = baseline.charts() if baseline else {}
    changes = {name: Change(result, earlier[name]) for name, result in run.results.items() if name in earlier}
    clear = [change for change in changes.values() if change.verdict in ("faster", "slower")]

    sections: dict[str, list[dict[str, object]]] = {}
    for name, results in sorted(run.charts().items(), key=lambda chart: chart[0] == "memory"):
        svg = chart_svg(results, earlier_charts.get(name, []))
        chart: dict[str, object] = {"name": name, "results": results, "svg": base64.b64encode(svg.encode()).decode()}
        sections.setdefault(name.partition("/")[0], []).append(chart)

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(median=statistics.median, with_prefix=with_prefix)
    noises = [result.noise for result in run.results.values() if result.noise is not None]
    return environment.get_template("page.html").render(
        run=run,
        baseline=baseline,
        sections=sections,
        changes=changes,
        clear_changes=sorted(clear, key=lambda change: -abs(math.log(change.ratio))),
        mean_ratio=statistics.geometric_mean(change.ratio for change in changes.values()) if changes else None,
        typical_noise=statistics.median(noises) if noises else None,
        least_change=LEAST_CHANGE,
        least_repetitions=LEAST_REPETITIONS,
    )

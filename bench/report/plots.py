"""Draws a chart as SVG: a panel for each kind of throughput."""

import io
import itertools
from statistics import median

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullLocator

from results import Result, with_prefix

INK, MUTED, GRID = "#1c2430", "#66707e", "#e5e8ed"
# Lines differ in their markers too, for readers who cannot tell these apart.
COLORS = ("#d55e00", "#009e73", "#aa4499", "#e69f00", "#882255", "#999933", "#44aa99", "#cc6677")
TARGETS = ("portable", "avx2", "avx512")
SHADES = (("#8fbfe6", "#3585cb", "#12386e"), ("#f2b8a2", "#d9614c", "#82201a"))
MARKERS = "osD^vP"
AXIS_TITLES = {
    "area": "area in pixels",
    "length": "length in pixels",
    "extent": "size, as a share of the view",
}
STYLE = {
    "font.size": 9.5,
    "text.color": INK,
    "text.parse_math": False,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "grid.color": GRID,
    "xtick.color": GRID,
    "ytick.color": GRID,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "svg.hashsalt": "rastrum",
}
SHORT_NUMBERS = FuncFormatter(lambda value, _: with_prefix(value).replace(" ", "") if value >= 1 else f"{value:.3g}")

Colors = dict[str, str]


def colors_for(lines: list[str]) -> Colors:
    """A loop that has a line for each SIMD target gets shades of one hue."""
    hues: dict[str, int] = {}
    colors, spare = {}, itertools.cycle(COLORS)
    for line in lines:
        loop, _, target = line.rpartition("-")
        shaded = target in TARGETS and hues.setdefault(loop, len(hues)) < len(SHADES)
        colors[line] = SHADES[hues[loop]][TARGETS.index(target)] if shaded else next(spare)
    return colors


def draw_sweep(axes: Axes, unit: str, results: list[Result], baseline: list[Result], colors: Colors) -> None:
    for number, (line, color) in enumerate(colors.items()):
        for run, style in ((baseline, {"linestyle": (0, (3, 2)), "linewidth": 1.1}),
                           (results, {"marker": MARKERS[number % len(MARKERS)], "markersize": 3.5, "linewidth": 1.7})):
            points = sorted((each.place.x or 0, each.rates[unit]) for each in run if each.place.line == line)
            xs = [x for x, _ in points]
            axes.plot(xs, [median(rates) for _, rates in points], color=color, **style)
            lows, highs = ([end(rates) for _, rates in points] for end in (min, max))
            axes.fill_between(xs, lows, highs, color=color, alpha=0.15, linewidth=0)

    sizes = sorted({each.place.x or 0 for each in results})
    if sizes[0] > 0 and sizes[-1] > 4 * sizes[0]:
        axes.set_xscale("log")
        spaced = [size for size, before in zip(sizes, [0.0, *sizes]) if size > 2 * before]
        sizes = spaced[:: 1 + len(spaced) // 10]
    axes.set_xticks(sizes)
    speeds = [median(each.rates[unit]) for each in results]
    if max(speeds) > 20 * min(speeds):
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(SHORT_NUMBERS)
        axis.set_minor_locator(NullLocator())
    axes.set_xlabel(AXIS_TITLES.get(results[0].place.axis, results[0].place.axis))
    axes.grid()


def draw_bars(axes: Axes, unit: str, results: list[Result], baseline: list[Result], colors: Colors) -> None:
    before = {each.name: each.rates[unit] for each in baseline}
    rows: dict[str, list[Result]] = {}
    for result in results:
        rows.setdefault(result.place.axis, []).append(result)
    y, middles = 0, []
    for bars in rows.values():
        middles.append(y + (len(bars) - 1) / 2)
        for result in bars:
            rates, earlier = result.rates[unit], before.get(result.name, [])
            axes.barh(y, median(rates), height=0.82, color=colors[result.place.line])
            axes.hlines(y, min(rates), max(rates), color=COLORS[3], linewidth=1.5)
            if earlier:
                axes.plot(median(earlier), y, marker="D", markersize=4, color=INK, markerfacecolor="white")
            axes.annotate(with_prefix(median(rates)), (max(rates + earlier), y), (6, 0), textcoords="offset points",
                          verticalalignment="center", fontsize=8.5, color=MUTED)
            y += 1
        y += 1
    axes.set_yticks(middles, list(rows), color=INK)
    axes.set_ylim(y - 1, -1)
    axes.margins(x=0.15)
    axes.xaxis.set_major_formatter(SHORT_NUMBERS)
    axes.grid(axis="x")


def chart_svg(results: list[Result], baseline: list[Result]) -> str:
    """Bands and whiskers span the repetitions. The baseline is dashed, or a diamond on a bar."""
    units = list(dict.fromkeys(unit for each in results for unit in reversed(each.rates)))
    colors = colors_for(list(dict.fromkeys(each.place.line for each in results)))
    sweep = results[0].place.x is not None
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(10, 3.9 if sweep else 1.2 + 0.22 * len(results)), layout="constrained")
        for axes, unit in zip(figure.subplots(1, len(units), squeeze=False)[0], units):
            now, before = ([each for each in run if unit in each.rates] for run in (results, baseline))
            (draw_sweep if sweep else draw_bars)(axes, unit, now, before, colors)
            axes.set_title(f"{unit} per second")
        keys = [Line2D([], [], color=color, marker=MARKERS[number % len(MARKERS)] if sweep else "", markersize=4,
                       linewidth=1.7 if sweep else 6) for number, color in enumerate(colors.values())]
        # The space keeps matplotlib from hiding a name that starts with an underscore.
        axes.legend(keys, [f" {line}" for line in colors], loc="upper left", bbox_to_anchor=(1.02, 1), frameon=False)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()

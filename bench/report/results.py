"""Reads Google Benchmark's JSON. bench/measure.h says how names map to charts."""

import json
import math
import re
import statistics
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

RATE_SUFFIX = "_per_second"
LEAST_REPETITIONS = 3
# Memory layout and clock speed move whole runs by a few percent, which repetitions within one do not show.
LEAST_CHANGE = 0.05
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
LIBRARY_SUFFIXES = re.compile(r"/((real|process|manual)_time|(min_time|iterations|repeats):[^/]*)(?=/|$)")
SWEEP_NAME = re.compile(r"(.+)/([^/]+)/([^/:]+):(\d+(?:\.\d+)?)")


class ReportError(Exception):
    """Input that cannot be reported. The message is one line."""


@dataclass(frozen=True)
class Place:
    """Where a result is drawn: on `line` at `x`, or, if `x` is None, as the bar `line` of the row `axis`."""

    chart: str
    line: str
    axis: str
    x: float | None


@dataclass
class Result:
    """One benchmark, with a value for each repetition."""

    name: str
    error: str | None = None
    seconds: list[float] = field(default_factory=list)
    rates: dict[str, list[float]] = field(default_factory=dict)
    peak_megabytes: float | None = None

    @property
    def place(self) -> Place:
        if sweep := SWEEP_NAME.fullmatch(self.name):
            return Place(sweep[1], sweep[2], sweep[3], float(sweep[4]))
        chart, _, rest = self.name.partition("/")
        row, _, bar = rest.rpartition("/")
        return Place(chart, bar or chart, row, None)

    @property
    def speeds(self) -> list[float]:
        """All of a benchmark's rates are in proportion, so any serves to compare it."""
        return next(iter(self.rates.values()))

    @property
    def noise(self) -> float | None:
        """How far the farthest repetition is from the median, as a share of it."""
        if len(self.speeds) < LEAST_REPETITIONS:
            return None
        median = statistics.median(self.speeds)
        return max(abs(speed / median - 1) for speed in self.speeds)

    def add(self, row: dict[str, Any]) -> None:
        if row.get("error_occurred") or row.get("skipped"):
            self.error = str(row.get("error_message", row.get("skip_message", "failed")))
            return
        clock = "real_time" if "/real_time" in row["run_name"] else "cpu_time"
        self.seconds.append(positive(row[clock]) * SECONDS[row["time_unit"]])
        rates = {key.removesuffix(RATE_SUFFIX): row[key] for key in row if key.endswith(RATE_SUFFIX) and row[key]}
        for unit, rate in (rates or {"iterations": 1 / self.seconds[-1]}).items():
            self.rates.setdefault(unit, []).append(positive(rate))
        if "peak_megabytes" in row:
            self.peak_megabytes = positive(row["peak_megabytes"])


@dataclass
class Run:
    name: str
    context: dict[str, Any]
    results: dict[str, Result]
    failures: list[Result]

    def charts(self) -> dict[str, list[Result]]:
        charts: dict[str, list[Result]] = {}
        for result in self.results.values():
            charts.setdefault(result.place.chart, []).append(result)
        return charts


@dataclass(frozen=True)
class Change:
    """A benchmark that two runs share."""

    result: Result
    baseline: Result

    @property
    def ratio(self) -> float:
        return statistics.median(self.result.speeds) / statistics.median(self.baseline.speeds)

    @property
    def noise(self) -> float | None:
        now, before = self.result.noise, self.baseline.noise
        return None if now is None or before is None else now + before

    @property
    def verdict(self) -> str:
        if self.noise is None:
            return "noise unknown"
        if max(self.ratio, 1 / self.ratio) - 1 <= max(self.noise, LEAST_CHANGE):
            return "within noise"
        return "faster" if self.ratio > 1 else "slower"


def positive(number: float) -> float:
    if not 0 < number < math.inf:
        raise ValueError(f"{number} is not a positive number")
    return number


def read_run(file: Path) -> Run:
    results: dict[str, tuple[tuple[int, int], Result]] = {}
    try:
        document = json.loads(file.read_bytes())
        rows = document["benchmarks"]
        repeated = {row["run_name"] for row in rows if row["run_type"] == "iteration"}
        for row in rows:
            # A run that kept only its aggregates still has the medians.
            if row.get("aggregate_name") == (None if row["run_name"] in repeated else "median"):
                name = LIBRARY_SUFFIXES.sub("", row["run_name"])
                order = (int(row.get("family_index", 0)), int(row.get("per_family_instance_index", 0)))
                results.setdefault(name, (order, Result(name)))[1].add(row)
        context = dict(document["context"])
    except KeyError as error:
        raise ReportError(f"{file}: not Google Benchmark's JSON: {error} is missing") from error
    except (AttributeError, TypeError, ValueError) as error:
        raise ReportError(f"{file}: not Google Benchmark's JSON: {error}") from error
    if not results:
        raise ReportError(f"{file}: it holds no results")
    ordered = [result for _, result in sorted(results.values(), key=lambda pair: pair[0])]
    timed = {result.name: result for result in ordered if result.error is None}
    return Run(file.name, context, timed, [result for result in ordered if result.error is not None])


def with_prefix(number: float) -> str:
    """Three digits and an SI prefix, such as '1.25 G'."""
    rounded = float(f"{number:.3g}")
    step = max(-3, min(4, math.floor(math.log10(rounded) / 3))) if rounded > 0 else 0
    return f"{rounded / 1000**step:.3g} {['n', 'µ', 'm', '', 'k', 'M', 'G', 'T'][step + 3]}"

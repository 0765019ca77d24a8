"""Turns the solver benchmark's figures into Markdown tables."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass

# What each run gave, by the name of the figure.
Figures = dict[str, list[float]]

# The figures of each workload, solver and direction.
Results = dict[tuple[str, str, str], Figures]

DIRECTIONS = ("forward", "backward")
JVM_PEERS = ("wala", "soot", "taie", "jgrapht")

# How the names of figures end, for each way of taking time.
CLOCKS = {"CPU": "_ms", "clock": "_wall_ms"}


def number(value: float) -> str:
    if math.isnan(value):
        return "-"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(runs: list[float]) -> str:
    """Returns the median of some runs and, if there are several, their range."""
    if not runs:
        return "-"
    median = number(statistics.median(runs))
    return median if len(runs) == 1 else f"{median} ({number(min(runs))}-{number(max(runs))})"


@dataclass(frozen=True)
class Case:
    """One workload in one direction."""

    results: Results
    shape: str
    ops: int
    direction: str

    def runs(self, peer: str, field: str) -> list[float]:
        row = self.results.get((f"{self.shape}-{self.ops}", peer, self.direction), {})
        return row.get(field, [])

    def median(self, peer: str, field: str) -> float:
        return statistics.median(self.runs(peer, field) or [math.nan])

    def lead(self, peer: str, field: str) -> float:
        """Returns how many times Settle's figure goes into the peer's."""
        return self.median(peer, field) / self.median("settle", field)

    def lead_on_jvm(self, field: str) -> float:
        leads = [self.lead(peer, field) for peer in JVM_PEERS]
        return min((lead for lead in leads if not math.isnan(lead)), default=math.nan)

    def growth(self, field: str) -> float:
        tenth = Case(self.results, self.shape, self.ops // 10, self.direction)
        return self.median("settle", field) / tenth.median("settle", field)

    def edit_lead(self) -> float:
        return self.median("settle", "solve_wall_ms") / self.median("settle", "local_edit_ms")


@dataclass(frozen=True)
class Target:
    """A ratio of medians, and the bounds that it should keep on every shape."""

    label: str
    ratio: Callable[[Case], float]
    least: float = -math.inf
    most: float = math.inf

    def is_missed(self, case: Case) -> bool:
        return self.ratio(case) < self.least or self.ratio(case) > self.most

    def cell(self, case: Case) -> str:
        text = number(self.ratio(case))
        return f"**{text}**" if self.is_missed(case) else text

    def bound(self) -> str:
        return f"at least {self.least:g}" if self.least > -math.inf else f"at most {self.most:g}"


def timed_targets(clock: str) -> list[Target]:
    warm, first, process = (name + CLOCKS[clock] for name in ("solve", "cold", "process"))
    return [
        Target(f"Warm, {clock}: fastest JVM peer ÷ Settle", lambda c: c.lead_on_jvm(warm), least=5),
        Target(f"Warm, {clock}: Settle ÷ `limit`", lambda c: 1 / c.lead("limit", warm), most=2),
        Target(f"Warm, {clock}: MLIR ÷ Settle", lambda c: c.lead("mlir", warm), least=30),
        Target(f"First solve, {clock}: MLIR ÷ Settle", lambda c: c.lead("mlir", first), least=20),
        Target(f"Process, {clock}: MLIR ÷ Settle", lambda c: c.lead("mlir", process), least=8),
    ]


TARGETS = [
    *(target for pair in zip(*map(timed_targets, CLOCKS), strict=True) for target in pair),
    Target("Peak memory: MLIR ÷ Settle", lambda c: c.lead("mlir", "rss_mb"), least=4),
    Target("10 times the ops: warm time", lambda c: c.growth("solve_ms"), most=12),
    Target("10 times the ops: process time", lambda c: c.growth("process_wall_ms"), most=12),
    Target("10 times the ops: peak memory", lambda c: c.growth("rss_mb"), most=12),
    Target("Warm solve ÷ local move to another GPU", Case.edit_lead, least=100),
]

TIMED = [
    *(("Warm", peer, "solve") for peer in ("settle", "limit", *JVM_PEERS, "mlir")),
    *(("First solve", peer, "cold") for peer in ("settle", "mlir")),
    *(("Process", peer, "process") for peer in ("settle", "mlir")),
]

# The label, the solver and the field of each row of figures.
FIGURES = [
    *(
        (f"{work}, `{peer}`, {clock}", peer, field + ending)
        for work, peer, field in TIMED
        for clock, ending in CLOCKS.items()
    ),
    *((f"Peak MiB, `{peer}`", peer, "rss_mb") for peer in ("settle", "mlir")),
    ("Median move", "settle", "edit_ms"),
    ("Median local move", "settle", "local_edit_ms"),
    ("Share of moves that are local", "settle", "local_share"),
]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")


def print_head(heading: str, *columns: str) -> None:
    print(f"### {heading}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_tables(results: Results, shapes: list[str], ops: int) -> None:
    """Prints the rows for which anything was measured."""
    columns = [[Case(results, shape, ops, way) for way in DIRECTIONS] for shape in shapes]
    cases = [case for column in columns for case in column]
    print_head(f"Ratios at {ops:,} ops, forward / backward", "", *shapes, "Target")
    for target in TARGETS:
        if any(not math.isnan(target.ratio(case)) for case in cases):
            cells = [" / ".join(map(target.cell, column)) for column in columns]
            verdict = "**missed**" if any(map(target.is_missed, cases)) else "met"
            print_row(target.label, *cells, f"{target.bound()}: {verdict}")
    print()
    print_head(f"Figures at {ops:,} ops, forward / backward, in ms unless stated", "", *shapes)
    for label, peer, field in FIGURES:
        if any(case.runs(peer, field) for case in cases):
            cells = [" / ".join(spread(c.runs(peer, field)) for c in column) for column in columns]
            print_row(label, *cells)
    print()

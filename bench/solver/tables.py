"""Turns the solver benchmark's figures into Markdown tables."""

import math
from collections.abc import Callable
from dataclasses import dataclass

# The figures of each workload, solver and direction.
Results = dict[tuple[str, str, str], dict[str, str]]

DIRECTIONS = ("forward", "backward")
JVM_PEERS = ("wala", "soot", "taie", "jgrapht")


@dataclass(frozen=True)
class Case:
    """One workload in one direction."""

    results: Results
    shape: str
    ops: int
    direction: str

    def get(self, peer: str, field: str) -> float:
        row = self.results.get((f"{self.shape}-{self.ops}", peer, self.direction), {})
        return float(row.get(field, "nan"))

    def lead(self, peer: str, field: str) -> float:
        """Returns how many times Settle's figure goes into the peer's."""
        return self.get(peer, field) / self.get("settle", field)

    def lead_on_jvm(self) -> float:
        leads = [self.lead(peer, "solve_ms") for peer in JVM_PEERS]
        return min((lead for lead in leads if not math.isnan(lead)), default=math.nan)

    def growth(self, field: str) -> float:
        tenth = Case(self.results, self.shape, self.ops // 10, self.direction)
        return self.get("settle", field) / tenth.get("settle", field)

    def edit_lead(self) -> float:
        return self.get("settle", "solve_ms") / self.get("settle", "local_edit_ms")


@dataclass(frozen=True)
class Row:
    """A figure to show for each shape, and the bounds that it should keep."""

    label: str
    figure: Callable[[Case], float]
    least: float = -math.inf
    most: float = math.inf

    def cell(self, case: Case) -> str:
        value = self.figure(case)
        if math.isnan(value):
            return "-"
        text = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        return text if self.least <= value <= self.most else f"**{text}**"

    def title(self) -> str:
        if self.least > -math.inf:
            return f"{self.label} (at least {self.least:g})"
        return f"{self.label} (at most {self.most:g})" if self.most < math.inf else self.label


def figure(label: str, peer: str, field: str) -> Row:
    return Row(label, lambda case: case.get(peer, field))


TARGETS = [
    Row("Warm: MLIR ÷ Settle", lambda c: c.lead("mlir", "solve_ms"), least=30),
    Row("Warm: fastest JVM peer ÷ Settle", Case.lead_on_jvm, least=4),
    Row("Warm: Settle ÷ `limit`", lambda c: 1 / c.lead("limit", "solve_ms"), most=2.5),
    Row("First solve: MLIR ÷ Settle", lambda c: c.lead("mlir", "cold_ms"), least=10),
    Row("Process time: MLIR ÷ Settle", lambda c: c.lead("mlir", "process_ms"), least=3),
    Row("Peak memory: MLIR ÷ Settle", lambda c: c.lead("mlir", "rss_mb"), least=2),
    Row("10 times the ops: warm time", lambda c: c.growth("solve_ms"), most=12),
    Row("10 times the ops: process time", lambda c: c.growth("process_ms"), most=12),
    Row("10 times the ops: peak memory", lambda c: c.growth("rss_mb"), most=12),
    Row("Warm solve ÷ local edit", Case.edit_lead, least=100),
]

TIMES = [
    *(
        figure(f"Warm solve, `{peer}`", peer, "solve_ms")
        for peer in ("settle", "limit", *JVM_PEERS, "mlir")
    ),
    figure("First solve, `settle`", "settle", "cold_ms"),
    figure("First solve, `mlir`", "mlir", "cold_ms"),
    figure("Process, `settle`, wall", "settle", "process_ms"),
    figure("Process, `settle`, CPU", "settle", "cpu_ms"),
    figure("Process, `mlir`", "mlir", "process_ms"),
    figure("Peak MiB, `settle`", "settle", "rss_mb"),
    figure("Peak MiB, `mlir`", "mlir", "rss_mb"),
    figure("Median edit", "settle", "edit_ms"),
    figure("Median local edit", "settle", "local_edit_ms"),
    figure("Share of edits that are local", "settle", "local_share"),
]


def print_tables(results: Results, shapes: list[str], sizes: list[int]) -> None:
    ops = sizes[-1]
    for heading, rows in [
        (f"Ratios at {ops:,} ops, forward / backward (bold misses its target)", TARGETS),
        (f"Figures at {ops:,} ops, forward / backward, in ms unless stated", TIMES),
    ]:
        print(f"### {heading}\n\n| | {' | '.join(shapes)} |\n|---|{'---|' * len(shapes)}")
        for row in rows:
            cells = [
                " / ".join(row.cell(Case(results, shape, ops, way)) for way in DIRECTIONS)
                for shape in shapes
            ]
            print(f"| {row.title()} | {' | '.join(cells)} |")
        print()

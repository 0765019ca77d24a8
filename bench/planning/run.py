#!/usr/bin/env python3
"""Measures the planner against the reference results, and prints Markdown tables.

Takes about five minutes, and wants the machine to itself. Exits with 1 if a target is missed.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ORACLES, SETTLE, training_graph

# The reference values have six decimals.
LAST_DIGIT = 1e-6
LIMIT_SECONDS = 10
TOLERANCE = 0.005
WORST_GAP = 0.05
MEAN_GAP = 0.02


@dataclass(frozen=True)
class Reference:
    """One row of reference.tsv."""

    graph: Path
    objective: str
    method: str
    value: float
    seconds: float

    @property
    def name(self) -> str:
        return f"{self.graph.parent.name}/{self.graph.stem}"


@dataclass(frozen=True)
class Plan:
    """What one run of `settle plan` found, and how long its whole process took."""

    value: float
    bound: float
    seconds: float

    @property
    def gap(self) -> float:
        return 1 - self.bound / self.value


@dataclass(frozen=True)
class Target:
    goal: str
    measured: str
    met: bool


def references(research: Path) -> list[Reference]:
    with (research / "reference.tsv").open(encoding="utf-8", newline="") as table:
        return [
            Reference(
                research / row["workload"],
                row["objective"],
                row["method"],
                float(row["value"]),
                float(row["cpu_seconds"] or 0),
            )
            for row in csv.DictReader(table, delimiter="\t")
        ]


def settle(*arguments: str | Path) -> tuple[str, float]:
    """Returns a command's output and wall time. An infeasible plan, like any failure, raises."""
    start = time.perf_counter()
    done = subprocess.run([*SETTLE, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout, time.perf_counter() - start


def plan(graph: Path, objective: str, *options: str | Path) -> Plan:
    output, seconds = settle("plan", graph, "--objective", objective, "--format", "json", *options)
    result = json.loads(output)
    return Plan(result["value"], result["lowerBound"], seconds)


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"### {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def in_one_jvm(rows: list[Reference], scratch: Path) -> Target:
    """Times a sweep of the graphs that the reference programme solved, one after another."""
    experiment = scratch / "ordered.json"
    graphs = [str(row.graph) for row in rows]
    grid = {"version": 1, "graphs": graphs, "objectives": ["max-load-ordered"], "methods": ["dp"]}
    experiment.write_text(json.dumps(grid), encoding="utf-8")
    _, seconds = settle("sweep", experiment, "-o", scratch / "ordered", "--jobs", "1")
    with (scratch / "ordered/results.csv").open(encoding="utf-8", newline="") as table:
        values = [float(row["value"] or "inf") for row in csv.DictReader(table)]
    exact = all(abs(a - b.value) <= LAST_DIGIT for a, b in zip(values, rows, strict=True))
    theirs = sum(row.seconds for row in rows)
    return Target(
        f"{len(rows)} ordered optima in one JVM, in a tenth of the reference's {theirs:.1f} s",
        f"{seconds:.2f} s",
        exact and seconds <= theirs / 10,
    )


def ordered(rows: list[Reference], scratch: Path) -> list[Target]:
    optima = [row for row in rows if row.method == "pruned-dp"]
    peers = [row for row in rows if row.method == "reference-dp" and row.objective != "latency"]
    theirs = {row.graph: f"{row.seconds:.2f}" for row in peers}
    runs = [(row, plan(row.graph, row.objective, "--method", "dp")) for row in optima]
    print_table(
        "Ordered optima",
        ["Graph", "Optimum", "Settle", "Whole process, s", "Reference programme, CPU s"],
        (
            [
                r.name,
                f"{r.value:.3f}",
                f"{p.value:.3f}",
                f"{p.seconds:.2f}",
                theirs.get(r.graph, "-"),
            ]
            for r, p in runs
        ),
    )
    exact = sum(abs(found.value - row.value) <= LAST_DIGIT for row, found in runs)
    slowest = max(found.seconds for _, found in runs)
    each = Target(
        f"All {len(runs)} ordered optima, each within {LIMIT_SECONDS} s",
        f"{exact}, the slowest in {slowest:.2f} s",
        exact == len(runs) and slowest <= LIMIT_SECONDS,
    )
    return [each, in_one_jvm(peers, scratch)]


def default_plans(rows: list[Reference], objective: str) -> list[tuple[Reference, Plan]]:
    """Plans each graph that has an annealing value, with no option but the objective."""
    annealed = [row for row in rows if row.method == "annealing" and row.objective == objective]
    runs = [(row, plan(row.graph, objective)) for row in annealed]
    print_table(
        f"The default method on {objective}, with a limit of {LIMIT_SECONDS} s",
        ["Graph", "Annealing", "Settle", "Ratio", "Lower bound", "Gap", "Whole process, s"],
        (
            [
                row.name,
                f"{row.value:.3f}",
                f"{found.value:.3f}",
                f"{found.value / row.value:.4f}",
                f"{found.bound:.3f}",
                f"{found.gap:.2%}",
                f"{found.seconds:.1f}",
            ]
            for row, found in runs
        ),
    )
    return runs


def against_annealing(runs: list[tuple[Reference, Plan]], objective: str) -> list[Target]:
    ratios = [found.value / row.value for row, found in runs]
    mean = statistics.geometric_mean(ratios)
    return [
        Target(
            f"{objective}: each of {len(runs)} annealing values within {TOLERANCE:.1%}",
            f"worst ratio {max(ratios):.4f}",
            max(ratios) <= 1 + TOLERANCE,
        ),
        Target(
            f"{objective}: their geometric mean beaten", f"ratio {mean:.5f}", mean < 1 - LAST_DIGIT
        ),
    ]


def gaps(runs: list[tuple[Reference, Plan]], title: str) -> list[Target]:
    row, worst = max(runs, key=lambda run: run[1].gap)
    mean = statistics.mean(found.gap for _, found in runs)
    return [
        Target(
            f"{title}: each of {len(runs)} proven gaps at most {WORST_GAP:.0%}",
            f"worst {worst.gap:.2%}, on {row.name}",
            worst.gap <= WORST_GAP,
        ),
        Target(f"{title}: their mean at most {MEAN_GAP:.0%}", f"{mean:.2%}", mean <= MEAN_GAP),
    ]


def search(rows: list[Reference], objectives: list[str]) -> list[Target]:
    targets = []
    every_run = []
    for objective in objectives:
        runs = default_plans(rows, objective)
        targets += against_annealing(runs, objective)
        targets += gaps(runs, objective)
        every_run += runs
    if len(objectives) > 1:
        targets += gaps(every_run, "Both objectives")
    return targets


def textbook(rows: list[Reference]) -> list[Target]:
    targets = []
    for row in rows:
        if row.graph.name == "heft10.json":
            method = "auto" if row.method == "optimum" else row.method
            value = plan(row.graph, row.objective, "--method", method).value
            targets.append(
                Target(f"heft10: {method} gives {row.value:g}", f"{value:g}", value == row.value)
            )
    return targets


def large(corpus: Path, oracle: Path, scratch: Path) -> list[Target]:
    model = training_graph(100_000, corpus, oracle)
    devices: list[str | Path] = ["--devices", corpus / "placer/clusters/ps2_worker2.txt"]
    place = statistics.median(settle("place", model, *devices)[1] for _ in range(3))
    options = [*devices, "--method", "heft", "-o", scratch / "planned.pb"]
    heft = statistics.median(plan(model, "makespan", *options).seconds for _ in range(3))
    return [
        Target(
            "A feasible HEFT plan for 100,000 ops, written in less time than ten runs of `place`",
            f"{heft:.2f} s, or {heft / place:.1f} runs",
            heft < 10 * place,
        )
    ]


def main() -> int:
    objectives = ["max-load", "latency"]
    all_parts = ["ordered", "gaps", "heft10", "large"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="holds research/ and placer/")
    parser.add_argument(
        "--oracle", type=Path, default=ORACLES, help="its TensorFlow makes the large model"
    )
    parser.add_argument(
        "--only",
        nargs="+",
        choices=all_parts + objectives,
        default=all_parts,
        help="the parts to run; gaps is max-load and latency together, on all 24 graphs",
    )
    options = parser.parse_args()
    corpus = options.corpus.resolve()
    rows = references(corpus / "research")
    settle("--version")  # The first run may build the jar.
    targets: list[Target] = []
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.only:
            if part == "ordered":
                targets += ordered(rows, Path(scratch))
            elif part == "heft10":
                targets += textbook(rows)
            elif part == "large":
                targets += large(corpus, options.oracle, Path(scratch))
            else:
                targets += search(rows, objectives if part == "gaps" else [part])
    print_table(
        "Targets",
        ["Target", "Measured", "Result"],
        ([t.goal, t.measured, "met" if t.met else "**missed**"] for t in targets),
    )
    return 0 if all(target.met for target in targets) else 1


if __name__ == "__main__":
    sys.exit(main())

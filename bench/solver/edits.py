#!/usr/bin/env python3
"""Times adding, removing and rewiring one op beside a warm solve, and prints a Markdown table.

Needs Linux, and Maven unless --class-path is given. Exits with 1 if an update gives a wrong fact.
"""

import argparse
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

import generate

ROOT = Path(__file__).resolve().parents[2]
HOME = Path(os.environ.get("SETTLE_ORACLE_HOME", Path.home() / ".cache/settle-oracle"))
WORKLOADS = HOME / "workloads"
JVM = ["java", "-XX:+UseSerialGC", "-Xms3g", "-Xmx6g"]
KINDS = ["add", "remove", "rewire"]
TARGET = 100
SMALL_OPS = 10_000

Rounds = list[dict[str, str]]


def build() -> str:
    command = ["mvn", "-q", "-B", "-Pbench", "-Dquick", "-Dmaven.test.skip", "package"]
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)
    target = ROOT / "bench/target"
    return f"{target / 'classes'}:{(target / 'classpath').read_text()}"


def workload(shape: str, ops: int) -> Path:
    if not (WORKLOADS / f"{shape}-{ops}.graph").exists():
        WORKLOADS.mkdir(parents=True, exist_ok=True)
        generate.generate(shape, ops, 1, WORKLOADS)
    return WORKLOADS / f"{shape}-{ops}.mlir"


def measure(
    class_path: str, shape: str, ops: int, settings: list[str]
) -> dict[str, dict[str, Rounds]]:
    """Returns the rounds of each kind of work, for each setting."""
    files = [str(workload(shape, size)) for size in (ops, SMALL_OPS)]
    command = [*JVM, "-cp", class_path, "dev.settle.bench.solver.EditRun", *files, *settings]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    results: dict[str, dict[str, Rounds]] = defaultdict(lambda: defaultdict(list))
    for line in output.splitlines():
        figures = dict(field.split("=") for field in line.split())
        results[figures["setting"]][figures["work"]].append(figures)
    return results


def column(rounds: Rounds, key: str) -> list[float]:
    return [float(figures[key]) for figures in rounds]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2g}" if value < 10 else f"{value:.0f}"


def cell(rounds: Rounds) -> str:
    wall = column(rounds, "wall_ms")
    cpu = number(median(column(rounds, "cpu_ms")))
    return f"{number(median(wall))} ({number(min(wall))} to {number(max(wall))}); {cpu}"


def row(shape: str, setting: str, work: dict[str, Rounds]) -> str:
    slowest = max(median(column(work[kind], "wall_ms")) for kind in KINDS)
    ratio = median(column(work["solve"], "wall_ms")) / slowest
    edits = [figures for kind in KINDS for figures in work[kind]]
    count = sum(column(edits, "edits"))
    cells = [
        shape,
        *setting.split(":"),
        *(cell(work[kind]) for kind in ["solve", *KINDS]),
        f"{number(ratio)}, {'met' if ratio >= TARGET else '**missed**'}",
        number(column(work["first"], "wall_ms")[0]),
        number(sum(column(edits, "total_ms")) / count),
        f"{sum(column(edits, 'rebuilt')):.0f} of {count:.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--shapes", nargs="+", choices=generate.SHAPES, default=list(generate.SHAPES)
    )
    parser.add_argument("--analyses", nargs="+", default=["sources", "consumers"])
    parser.add_argument("--ops", type=int, default=1_000_000)
    parser.add_argument("--class-path", help="of the built classes, in place of a Maven build")
    args = parser.parse_args()
    class_path = args.class_path or build()
    header = ["Shape", "Analysis", "Context", "Warm solve", "Add", "Remove", "Rewire"]
    header += [f"Solve ÷ slowest (at least {TARGET})", "First edit", "Mean edit", "Rebuilt"]
    print(f"| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for shape in args.shapes:
        # No other shape has a call, so context would change nothing there.
        depths = [0, 1] if shape == "calls" else [0]
        settings = [f"{analysis}:{depth}" for depth in depths for analysis in args.analyses]
        for setting, work in measure(class_path, shape, args.ops, settings).items():
            print(row(shape, setting, work), flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Runs Settle's analyses beside MLIR's own on lowered public programs, and prints Markdown tables.

Then does the same for a dense analysis on generated programs. Needs Linux, g++ and micromamba.
Exits with 1 if the two sides' facts contradict each other.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import generate
import lower

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
HOME = Path(os.environ.get("SETTLE_ORACLE_HOME", Path.home() / ".cache/settle-oracle"))
WORKLOADS = HOME / "workloads"
PEER = HOME / "bin/mlir-analyses"
ANALYSES = ["constants", "ranges", "liveness"]
DENSE = "last-device"
FIRST_TARGET = 10
WARM_TARGET = 20
WARM_UP_SOLVES = 8
TIMES = "MLIR, ms | Settle, ms | MLIR ÷ Settle | MLIR CPU, ms | Settle CPU, ms | MLIR ÷ Settle, CPU"


@dataclass(frozen=True)
class Solve:
    wall_ms: float
    cpu_ms: float


@dataclass(frozen=True)
class Side:
    """A command that takes ANALYSIS FILE SOLVES FACTS, and the file that gets its facts."""

    command: list[str]
    facts_file: Path

    def solve(self, analysis: str, program: Path, solves: int, facts: bool = True) -> list[Solve]:
        command = [*self.command, analysis, str(program), str(solves)]
        if facts:
            command.append(str(self.facts_file))
        lines = subprocess.check_output(command, text=True).splitlines()
        return [Solve(*(float(field.split("=")[1]) for field in line.split())) for line in lines]

    def facts(self) -> list[str]:
        return self.facts_file.read_text().splitlines()


def settle_side(program: Path, scratch: Path) -> Side:
    """Returns AnalysisRun, in a JVM with the flags and the archive that `settle analyze` gets."""
    options = {"SETTLE_JAVA_OPTS": "-XX:+PrintCommandLineFlags --dry-run"}
    launch: list[str | Path] = [ROOT / "settle", "analyze", program]
    flags = subprocess.check_output(launch, env=os.environ | options, text=True).split()
    flags.remove("-XX:+PrintCommandLineFlags")
    jar = ROOT / "src/target/settle.jar"
    classes = scratch / "classes"
    if not classes.exists():
        source = ROOT / "bench/src/main/java/dev/settle/bench/solver/AnalysisRun.java"
        subprocess.run(["javac", "-proc:none", "-cp", jar, "-d", classes, source], check=True)
    java = ["java", "-XX:+UnlockDiagnosticVMOptions", *flags, "-cp", f"{jar}:{classes}"]
    return Side([*java, "dev.settle.bench.solver.AnalysisRun"], scratch / "settle.facts")


def lowered(name: str, corpus: Path | None) -> Path:
    program = WORKLOADS / f"lowered-{name}.mlir"
    if not program.exists():
        if corpus is None:
            sys.exit(f"{program} is yet to be made: give --corpus")
        lower.lower(name, corpus, HOME / "mlir/bin/mlir-opt", program)
    return program


def generated(shape: str, ops: int) -> Path:
    if not (WORKLOADS / f"{shape}-{ops}.graph").exists():
        generate.generate(shape, ops, 1, WORKLOADS)
    return WORKLOADS / f"{shape}-{ops}.mlir"


def compare(mlir: str, settle: str) -> str:
    """Says how two facts of one value relate. A range is two numbers."""
    if mlir == settle:
        return "equal"
    if settle == "dead" or mlir == "any":
        return "Settle"
    if mlir == "dead" or settle == "any":
        return "MLIR"
    if " " not in mlir or " " not in settle:
        return "contradictory"
    (mlir_low, mlir_high), (low, high) = (map(int, fact.split()) for fact in (mlir, settle))
    if mlir_low <= low and high <= mlir_high:
        return "Settle"
    if low <= mlir_low and mlir_high <= high:
        return "MLIR"
    return "overlapping" if low <= mlir_high and mlir_low <= high else "contradictory"


def spread(times: list[float]) -> str:
    return f"{statistics.median(times):,.0f} ({min(times):,.0f}-{max(times):,.0f})"


def time_cells(mlir: list[Solve], settle: list[Solve], target: int) -> str:
    """Returns the cells under TIMES, and whether the ratio by the clock meets the target."""
    cells, ratios = [], []
    for clock in ("wall_ms", "cpu_ms"):
        theirs, ours = ([getattr(solve, clock) for solve in side] for side in (mlir, settle))
        # The JVM's CPU clock ticks every 10 ms, so a short solve may read as none.
        ratios.append(statistics.median(theirs) / (statistics.median(ours) or 10))
        cells += [spread(theirs), spread(ours), f"{ratios[-1]:.1f}"]
    return " | ".join([*cells, "met" if ratios[0] >= target else "**missed**"])


def print_head(columns: str) -> None:
    print(f"\n| {columns} |\n|{' --- |' * len(columns.split(' | '))}")


def first_solves(programs: dict[str, Path], runs: int, mlir: Side, scratch: Path) -> bool:
    """Prints the times and a comparison of the facts. Returns whether none contradict."""
    print_head(f"Program | Analysis | {TIMES} | At least {FIRST_TARGET}")
    counts = {}
    for name, program in programs.items():
        settle = settle_side(program, scratch)
        for analysis in ANALYSES:
            theirs, ours = [], []
            for run in range(runs):
                theirs += mlir.solve(analysis, program, 1, facts=run == 0)
                ours += settle.solve(analysis, program, 1, facts=run == 0)
            row = f"`{name}` | `{analysis}`"
            print(f"| {row} | {time_cells(theirs, ours, FIRST_TARGET)} |", flush=True)
            pairs = zip(mlir.facts(), settle.facts(), strict=True)
            counts[row] = Counter(compare(*pair) for pair in pairs if pair != ("other", "other"))
    print_head("Program | Analysis | Equal | Settle knows more | MLIR knows more | Overlap | Clash")
    for row, count in counts.items():
        kinds = ("equal", "Settle", "MLIR", "overlapping", "contradictory")
        print(f"| {row} | {' | '.join(f'{count[kind]:,}' for kind in kinds)} |")
    return not any(count["contradictory"] for count in counts.values())


def dense_solves(programs: dict[str, Path], runs: int, mlir: Side, scratch: Path) -> bool:
    """Prints the times of warm solves. Returns whether all facts are equal."""
    print_head(f"Program | Facts | {TIMES} | At least {WARM_TARGET}")
    all_equal = True
    for name, program in programs.items():
        settle = settle_side(program, scratch)
        theirs = mlir.solve(DENSE, program, 1 + runs)[1:]
        ours = settle.solve(DENSE, program, WARM_UP_SOLVES + runs)[WARM_UP_SOLVES:]
        equal = mlir.facts() == settle.facts()
        facts = f"{len(settle.facts()):,} equal" if equal else "**differ**"
        print(f"| `{name}` | {facts} | {time_cells(theirs, ours, WARM_TARGET)} |", flush=True)
        all_equal &= equal
    return all_equal


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="needed until the programs are cached")
    parser.add_argument("--programs", nargs="*", choices=lower.PROGRAMS, default=[*lower.PROGRAMS])
    parser.add_argument(
        "--shapes", nargs="*", choices=generate.SHAPES, default=["chain", "loops", "calls"]
    )
    parser.add_argument("--ops", type=int, default=1_000_000, help="for the dense analysis")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    if not PEER.exists():
        subprocess.run([HERE / "build-mlir-peer.sh", PEER.name], check=True, stdout=sys.stderr)
    WORKLOADS.mkdir(parents=True, exist_ok=True)
    real = {name: lowered(name, args.corpus) for name in args.programs}
    dense = {shape: generated(shape, args.ops) for shape in args.shapes}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        mlir = Side([str(PEER)], scratch / "mlir.facts")
        consistent = not real or first_solves(real, args.runs, mlir, scratch)
        equal = not dense or dense_solves(dense, args.runs, mlir, scratch)
    return 0 if consistent and equal else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Times whole processes on small real MLIR files, beside mlir-opt, and prints Markdown tables."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ORACLES, ROOT

LAUNCHER = str(ROOT / "settle")
MLIR_OPT = str(ORACLES / "mlir/bin/mlir-opt")
ONE_FILE_TARGET = 3
ALL_FILES_TARGET = 3

Command = list[str]


@dataclass(frozen=True)
class Timing:
    wall_ms: float
    cpu_ms: float


def timed(commands: list[Command]) -> Timing:
    """Runs the commands one after another. Each must succeed."""
    start = time.perf_counter()
    cpu = 0.0
    for command in commands:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit("failed: " + " ".join(command))
        cpu += usage.ru_utime + usage.ru_stime
    return Timing(1000 * (time.perf_counter() - start), 1000 * cpu)


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):,.0f} ({min(values):,.0f}-{max(values):,.0f})"


def cells(timings: list[Timing]) -> str:
    return spread([t.wall_ms for t in timings]) + " | " + spread([t.cpu_ms for t in timings])


def ratio(above: list[Timing], below: list[Timing]) -> float:
    return statistics.median(t.wall_ms for t in above) / statistics.median(t.wall_ms for t in below)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def line_count(file: Path) -> int:
    return file.read_bytes().count(b"\n")


def one_file_table(files: list[Path], runs: int) -> None:
    """Takes the files at the quartiles, the 90th percentile and the end of the order by size."""
    by_size = sorted(files, key=lambda file: (file.stat().st_size, file.name))
    chosen = [by_size[(len(files) - 1) * percent // 100] for percent in (25, 50, 75, 90, 100)]
    print(f"| File | Command | Wall, ms | CPU, ms | Wall ÷ MLIR's (at most {ONE_FILE_TARGET}) |")
    print("| --- | --- | --- | --- | --- |")
    for file in chosen:
        commands = {
            "mlir-opt --sccp": [MLIR_OPT, "--sccp", str(file)],
            "opt": [LAUNCHER, "opt", str(file), "--pass-pipeline", "sccp"],
            "analyze": [LAUNCHER, "analyze", str(file)],
        }
        timings: dict[str, list[Timing]] = {name: [] for name in commands}
        for _ in range(runs):
            for name, command in commands.items():
                timings[name].append(timed([command]))
        peer = timings.pop("mlir-opt --sccp")
        print(
            f"| `{file.stem}`, {line_count(file):,} lines | `mlir-opt --sccp` | {cells(peer)} | |"
        )
        for name, own in timings.items():
            times = ratio(own, peer)
            print(
                f"| | `{name}` | {cells(own)} | {times:.1f}, {verdict(times <= ONE_FILE_TARGET)} |"
            )


def all_files_table(files: list[Path], runs: int) -> None:
    peer, own = [], []
    for _ in range(runs):
        peer.append(timed([[MLIR_OPT, "--sccp", str(file)] for file in files]))
        own.append(timed([[LAUNCHER, "analyze", *map(str, files)]]))
    times = ratio(peer, own)
    heading = f"MLIR's wall ÷ Settle's (at least {ALL_FILES_TARGET})"
    print(f"| All {len(files)} files | Wall, ms | CPU, ms | {heading} |")
    print("| --- | --- | --- | --- |")
    print(f"| `mlir-opt --sccp` on each in turn | {cells(peer)} | |")
    print(f"| One `analyze` | {cells(own)} | {times:.1f}, {verdict(times >= ALL_FILES_TARGET)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5, help="runs on each single file")
    parser.add_argument("--rounds", type=int, default=3, help="runs on all files; 0 for none")
    options = parser.parse_args()
    files = sorted((options.corpus / "public-mlir/upstream").glob("*.mlir"))
    if not files:
        parser.error(f"{options.corpus} has no public-mlir/upstream/*.mlir")
    # The first run builds the jar and the cache of classes.
    timed([[LAUNCHER, "--version"], [MLIR_OPT, "--version"]])
    if options.runs > 0:
        one_file_table(files, options.runs)
        print()
    if options.rounds > 0:
        all_files_table(files, options.rounds)


if __name__ == "__main__":
    main()

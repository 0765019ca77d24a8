#!/usr/bin/env python3
"""Times each pass as a whole `settle opt` process, beside the real pass, and prints a table.

The target is to be no slower by the clock. With --growth it is time in proportion to the graph:
a pass's time for each op may at most double from a tenth of the ops. Exits with 1 on a miss.
"""

import argparse
import hashlib
import json
import math
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import TypeVar

from oracles import MlirOpt, Oracle, TensorFlow
from passes import SCALING, SCCP, WITH_ORACLE, Generator

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ORACLES, SETTLE

HERE = Path(__file__).resolve().parent
MOST_GROWTH = 2.0

T = TypeVar("T")


@dataclass(frozen=True)
class Timing:
    """The milliseconds that one process took."""

    clock: float
    cpu: float


def timed(run: Callable[[], T]) -> tuple[T, Timing]:
    """Times a function that starts a process and waits for it."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    result = run()
    clock, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return result, Timing(clock * 1000, cpu * 1000)


def settle(pipeline: str, source: Path, *options: str) -> str:
    """Runs `settle opt`, and returns what it says on standard error."""
    command = [*SETTLE, "opt", str(source), "--pass-pipeline", pipeline, *options]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{pipeline} failed:\n{done.stderr.decode()}")
    return done.stderr.decode()


def program(pipeline: str, ops: int) -> Path:
    """Returns the file of a pass's program, which is kept until a generator changes."""
    scripts = [HERE / "mlir.py", HERE / "passes.py", *sorted(HERE.glob("*_programs.py"))]
    key = hashlib.sha256(pipeline.encode() + b"".join(path.read_bytes() for path in scripts))
    source = ORACLES / "pass-inputs" / f"{key.hexdigest()[:16]}-{ops}.mlir"
    if not source.exists():
        source.parent.mkdir(parents=True, exist_ok=True)
        draft = source.with_suffix(".part")
        draft.write_text(generated(SCALING[pipeline], ops))
        draft.replace(source)
    return source


def generated(generate: Generator, ops: int) -> str:
    """Returns a program of about that many ops. A generator's own idea of size is rougher."""
    sample = generate(Random(1), 1000)
    lines = [line for line in sample.splitlines() if line[0] not in "}^"]
    # An island that wraps an op is three ops on one line.
    return generate(Random(1), ops * 1000 // (len(lines) + 2 * sample.count(" wraps ")))


def summary(timings: list[Timing]) -> str:
    """Returns the cells for the clock and for CPU time: each a median with its range."""
    columns = [[timing.clock for timing in timings], [timing.cpu for timing in timings]]
    return " | ".join(f"{median(ms):,.0f} ({min(ms):,.0f} to {max(ms):,.0f})" for ms in columns)


def compare(pipeline: str, oracle: Oracle | None, args: argparse.Namespace) -> tuple[str, bool]:
    """Runs the two in turn. Returns the cells of a row, and whether Settle is the slower."""
    source = program(pipeline, args.ops)
    text = source.read_text()
    ours: list[Timing] = []
    theirs: list[Timing] = []
    stopped_after = 0
    for _ in range(args.runs):
        ours.append(timed(lambda: settle(pipeline, source))[1])
        if oracle is None or stopped_after:
            continue
        seconds = math.ceil(args.patience * ours[0].clock / 1000)
        result, timing = timed(partial(oracle.run_alone, pipeline, text, seconds))
        if result.status == "ok":
            theirs.append(timing)
        elif result.status == "timeout":
            stopped_after = seconds * 1000
        else:
            sys.exit(f"the real {pipeline} failed:\n{result.text}")
    clock = median(timing.clock for timing in ours)
    if theirs:
        ratio = clock / median(timing.clock for timing in theirs)
        peer = f"{summary(theirs)} | {ratio:.2f}"
    elif stopped_after:
        ratio = clock / stopped_after
        peer = f"over {stopped_after:,} | - | under {ratio:.2f}"
    else:
        return f"{summary(ours)} | - | - | - | -", False
    return f"{summary(ours)} | {peer} | {verdict(ratio > 1)}", ratio > 1


def growth(pipeline: str, args: argparse.Namespace) -> tuple[str, bool]:
    """Times the pass alone at two sizes. Returns the cells of a row, and whether it missed."""
    cells, per_op = [], []
    for ops in (args.ops // 10, args.ops):
        reports = [settle(pipeline, program(pipeline, ops), "--stats") for _ in range(args.runs)]
        runs = [json.loads(report.splitlines()[-1]) for report in reports]
        milliseconds = median(run["solveMs"] for run in runs)
        cells.append(f"{runs[0]['ops']:,} | {milliseconds:,.0f}")
        per_op.append(milliseconds / runs[0]["ops"])
    ratio = per_op[1] / per_op[0]
    missed = ratio > MOST_GROWTH
    return f"{' | '.join(cells)} | {ratio:.2f} | {verdict(missed)}", missed


def verdict(missed: bool) -> str:
    return "**missed**" if missed else "met"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="the folder that holds mlir/, for the peer")
    parser.add_argument("--oracle-home", help="where the oracle is installed")
    parser.add_argument("--ops", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="run the pipelines that match this pattern")
    parser.add_argument(
        "--patience", type=float, default=2, help="stop a real pass at this many times our time"
    )
    parser.add_argument("--growth", action="store_true", help="time the passes alone, at two sizes")
    args = parser.parse_args()
    oracles: dict[str, Oracle] = {}
    if args.corpus and not args.growth:
        oracles |= dict.fromkeys(WITH_ORACLE, TensorFlow(args.corpus, args.oracle_home))
        oracles[SCCP] = MlirOpt(args.oracle_home)

    # The launcher's first run builds the jar and its archive of classes.
    settle(SCCP, program(SCCP, 100))
    if args.growth:
        heads = ["Ops", "Pass, ms", "Ops", "Pass, ms", "Growth for each op", "At most 2"]
    else:
        heads = ["Settle, ms", "CPU, ms", "Real pass, ms", "CPU, ms", "Settle ÷ real", "At most 1"]
    print(f"| Pipeline | {' | '.join(heads)} |\n" + "|---" * (len(heads) + 1) + "|")
    any_missed = False
    for pipeline in SCALING:
        if re.search(args.only, pipeline):
            if args.growth:
                cells, missed = growth(pipeline, args)
            else:
                cells, missed = compare(pipeline, oracles.get(pipeline), args)
            any_missed |= missed
            name = re.sub(r"^func\.func\((.*)\)$", r"\1", pipeline)
            print(f"| `{name}` | {cells} |", flush=True)
    return int(any_missed)


if __name__ == "__main__":
    sys.exit(main())

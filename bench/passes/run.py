#!/usr/bin/env python3
"""Times each pass at two sizes, beside the real one, and prints a Markdown table.

The target is time in proportion to the graph: the time for each op may at most double from the
small program to the large one. Exits with 1 if a pass fails or misses that.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from oracles import MlirOpt, Oracle, TensorFlow
from passes import SCALING, SCCP, WITH_ORACLE, Generator

ROOT = Path(__file__).resolve().parent.parent.parent
MOST_GROWTH = 2.0


@dataclass(frozen=True)
class Figures:
    ops: int
    pass_ms: float
    process_ms: float


def settle(pipeline: str, source: Path) -> Figures:
    command = shlex.split(os.environ.get("SETTLE", shlex.quote(str(ROOT / "settle"))))
    command += ["opt", str(source), "--pass-pipeline", pipeline, "--stats"]
    start = time.perf_counter()
    done = subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False
    )
    elapsed = (time.perf_counter() - start) * 1000
    if done.returncode != 0:
        sys.exit(f"{pipeline} failed:\n{done.stderr}")
    stats = json.loads(done.stderr.splitlines()[-1])
    return Figures(stats["ops"], stats["solveMs"], elapsed)


def program(generate: Generator, ops: int) -> str:
    """Returns a program of about that many ops. A generator's own idea of size is rougher."""
    sample = generate(Random(1), 1000)
    lines = [line for line in sample.splitlines() if line[0] not in "}^"]
    # An island that wraps an op is three ops on one line.
    return generate(Random(1), ops * 1000 // (len(lines) + 2 * sample.count(" wraps ")))


def peer(oracle: Oracle | None, pipeline: str, source: Path, limit: int) -> str:
    """Returns the time to read, run and print, leaving out that of loading TensorFlow."""
    if oracle is None or pipeline not in WITH_ORACLE:
        return "-"
    start = time.perf_counter()
    status = oracle.run(pipeline, source.read_text(), limit).status
    if status == "timeout":
        return f"over {limit * 1000:,}"
    return f"{(time.perf_counter() - start) * 1000:,.0f}" if status == "ok" else status


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="the folder that holds mlir/, for the peer")
    parser.add_argument("--oracle-home", help="where the oracle is installed")
    parser.add_argument("--ops", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--only", default="", help="run the pipelines that match this pattern")
    parser.add_argument("--peer-limit", type=int, default=10, help="seconds for the real pass")
    args = parser.parse_args()
    tensorflow = TensorFlow(args.corpus, args.oracle_home) if args.corpus else None
    mlir = MlirOpt(args.oracle_home) if args.corpus else None

    print(
        "| Pipeline | Ops | Pass, ms | Ops | Pass, ms | Growth for each op"
        f" | At most {MOST_GROWTH:.0f} | Large: whole process, ms | Large: real pass, ms |"
    )
    print("|---" * 9 + "|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "input.mlir")
        for pipeline, generate in SCALING.items():
            if not re.search(args.only, pipeline):
                continue
            runs = []
            for ops in args.ops:
                source.write_text(program(generate, ops))
                runs.append(settle(pipeline, source))
            small, large = runs
            growth = (large.pass_ms / large.ops) / (small.pass_ms / small.ops)
            missed |= growth > MOST_GROWTH
            cells = [f"{run.ops:,} | {run.pass_ms:,.0f}" for run in runs]
            cells += [f"{growth:.2f}", "missed" if growth > MOST_GROWTH else "met"]
            oracle = mlir if pipeline == SCCP else tensorflow
            cells += [f"{large.process_ms:,.0f}", peer(oracle, pipeline, source, args.peer_limit)]
            print(f"| `{pipeline}` | {' | '.join(cells)} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

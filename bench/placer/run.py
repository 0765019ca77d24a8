#!/usr/bin/env python3
"""Times `settle place` beside TensorFlow's Placer.

Prints Markdown tables. Exits with 1 if the two placements differ.
"""

import argparse
import filecmp
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
HOME = Path(os.environ.get("SETTLE_ORACLE_HOME", Path.home() / ".cache/settle-oracle"))
SETTLE = shlex.split(os.environ.get("SETTLE", shlex.quote(str(ROOT / "settle"))))


@dataclass(frozen=True)
class Run:
    """One process. `place_ms` is the time that it gives for placement alone."""

    wall_ms: float
    cpu_ms: float
    peak_mib: float
    place_ms: float


def run_once(command: Sequence[str | Path], output: Path) -> Run:
    with output.open("w") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        err.seek(0)
        log = err.read()
    figure = re.search(r'(?:"solveMs": |placer_run_ms=)([\d.eE+]+)', log)
    if status != 0 or figure is None:
        sys.exit(f"{command} failed:\n{log}")
    cpu = usage.ru_utime + usage.ru_stime
    return Run(wall * 1000, cpu * 1000, usage.ru_maxrss / 1024, float(figure[1]))


def median(command: Sequence[str | Path], output: Path, runs: int) -> Run:
    results = [run_once(command, output) for _ in range(runs)]
    return sorted(results, key=lambda run: run.wall_ms)[runs // 2]


def scale_graph(nodes: int, corpus: Path, home: Path) -> Path:
    graph = home / "workloads" / f"scale-{nodes}.pb"
    if not graph.exists():
        generate = [home / "tf/bin/python", "-B", corpus / "generate/scale.py", str(nodes), graph]
        subprocess.run(list(map(str, generate)), check=True, stdout=sys.stderr)
    return graph


def compare(graph: Path, cluster: Path, soft: bool, runs: int, corpus: Path) -> tuple[Run, Run]:
    """Returns Settle's figures and the oracle's. Both print the whole table."""
    ours = [*SETTLE, "place", str(graph), "--devices", str(cluster), "--format", "tsv", "--stats"]
    theirs = [str(corpus / "oracle/place"), str(graph), str(cluster), "on" if soft else "off"]
    with tempfile.TemporaryDirectory() as scratch:
        tables = Path(scratch, "settle.tsv"), Path(scratch, "oracle.tsv")
        settle = median([*ours, "--soft"] if soft else ours, tables[0], runs)
        oracle = median([*theirs, "--time", "1"], tables[1], runs)
        if not filecmp.cmp(*tables, shallow=False):
            sys.exit(f"the placements of {graph} differ")
    return settle, oracle


def print_runs(runs: dict[str, Run]) -> None:
    print("| Run | Process, ms | CPU, ms | Peak memory, MiB | Placement alone, ms |")
    print(f"|{' --- |' * 5}")
    for title, run in runs.items():
        figures = (run.wall_ms, run.cpu_ms, run.peak_mib, run.place_ms)
        print(f"| {title} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")


def print_target(title: str, ratio: float, *, least: float = 0, most: float = 0) -> None:
    bound = f"at least {least:g}" if least else f"at most {most:g}"
    is_met = ratio >= least if least else ratio <= most
    print(f"| {title} | {ratio:.2f} | {bound} | {'met' if is_met else 'missed'} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--oracle", type=Path, default=HOME, help="where the oracle is installed")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="the size of the large graph")
    parser.add_argument("--runs", type=int, default=3, help="runs of which to take the median")
    args = parser.parse_args()
    os.environ["SETTLE_ORACLE_HOME"] = str(args.oracle)
    corpus = args.corpus / "placer"
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)

    graph = scale_graph(args.nodes, corpus, args.oracle)
    large = compare(graph, corpus / "clusters/ps2_worker2.txt", False, args.runs, corpus)
    resnet = corpus / "cases/models/resnet50_train.pb"
    small = compare(resnet, corpus / "clusters/gpu4.txt", True, 3 * args.runs, corpus)

    size = f"{args.nodes:,} nodes"
    print_runs(
        {
            f"{size}, Settle": large[0],
            f"{size}, TensorFlow": large[1],
            "`resnet50_train.pb`, Settle": small[0],
            "`resnet50_train.pb`, TensorFlow": small[1],
        }
    )
    print(f"\n| Ratio | Measured | Target | |\n|{' --- |' * 4}")
    lead = f"{size}, TensorFlow ÷ Settle"
    print_target(f"{lead}: process", large[1].wall_ms / large[0].wall_ms, least=3)
    print_target(f"{lead}: placement alone", large[1].place_ms / large[0].place_ms, least=5)
    print_target(f"{lead}: peak memory", large[1].peak_mib / large[0].peak_mib, least=1)
    start_up = small[0].wall_ms / small[1].wall_ms
    print_target("`resnet50_train.pb`, Settle ÷ TensorFlow: process", start_up, most=3)


if __name__ == "__main__":
    main()

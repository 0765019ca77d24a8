#!/usr/bin/env python3
"""Times `settle place` beside TensorFlow's Placer.

Prints Markdown tables, with the median and range of each figure. Every run is a fresh process, and
the two sides take turns. Exits with 1 if their placements differ.
"""

import argparse
import filecmp
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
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


def scale_graph(nodes: int, corpus: Path, home: Path) -> Path:
    graph = home / "workloads" / f"scale-{nodes}.pb"
    if not graph.exists():
        generate = [home / "tf/bin/python", "-B", corpus / "generate/scale.py", str(nodes), graph]
        subprocess.run(list(map(str, generate)), check=True, stdout=sys.stderr)
    return graph


@dataclass(frozen=True)
class Comparison:
    title: str
    settle: list[Run]
    tensorflow: list[Run]

    def lead(self, figure: Callable[[Run], float]) -> tuple[float, float, float]:
        """Returns TensorFlow ÷ Settle for the medians, and the least and most for one turn."""
        ours, theirs = list(map(figure, self.settle)), list(map(figure, self.tensorflow))
        turns = [their / our for our, their in zip(ours, theirs, strict=True)]
        return statistics.median(theirs) / statistics.median(ours), min(turns), max(turns)

    def print_rows(self) -> None:
        for side, runs in (("Settle", self.settle), ("TensorFlow", self.tensorflow)):
            columns = zip(*map(astuple, runs), strict=True)
            cells = [
                f"{statistics.median(c):,.0f} ({min(c):,.0f} to {max(c):,.0f})" for c in columns
            ]
            print(f"| {self.title}, {side} | {' | '.join(cells)} |")

    def print_target(self, name: str, figure: Callable[[Run], float], least: float) -> None:
        ratio, low, high = self.lead(figure)
        measured = f"{ratio:.2f} ({low:.2f} to {high:.2f})"
        verdict = "met" if ratio >= least else "**missed**"
        print(f"| {self.title}: {name} | {measured} | at least {least:g} | {verdict} |")


def compare(
    title: str, graph: Path, cluster: Path, corpus: Path, *, soft: bool, runs: int
) -> Comparison:
    """Runs Settle and the oracle in turn. Both print the whole table."""
    ours = [*SETTLE, "place", str(graph), "--devices", str(cluster), "--format", "tsv", "--stats"]
    theirs = [str(corpus / "oracle/place"), str(graph), str(cluster), "on" if soft else "off"]
    comparison = Comparison(title, [], [])
    with tempfile.TemporaryDirectory() as scratch:
        tables = Path(scratch, "settle.tsv"), Path(scratch, "oracle.tsv")
        for _ in range(runs):
            comparison.settle.append(run_once([*ours, "--soft"] if soft else ours, tables[0]))
            comparison.tensorflow.append(run_once([*theirs, "--time", "1"], tables[1]))
        if not filecmp.cmp(*tables, shallow=False):
            sys.exit(f"the placements of {graph} differ")
    return comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--oracle", type=Path, default=HOME, help="where the oracle is installed")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="the size of the large graph")
    parser.add_argument("--runs", type=int, default=3, help="runs on the large graph")
    parser.add_argument("--small-runs", type=int, default=7, help="runs on ResNet-50")
    args = parser.parse_args()
    os.environ["SETTLE_ORACLE_HOME"] = str(args.oracle)
    corpus = args.corpus / "placer"
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)

    graph = scale_graph(args.nodes, corpus, args.oracle)
    servers, gpus = corpus / "clusters/ps2_worker2.txt", corpus / "clusters/gpu4.txt"
    resnet = corpus / "cases/models/resnet50_train.pb"
    small = compare(f"`{resnet.name}`", resnet, gpus, corpus, soft=True, runs=args.small_runs)
    large = compare(f"{args.nodes:,} nodes", graph, servers, corpus, soft=False, runs=args.runs)

    print("| Run | Process, ms | CPU, ms | Peak memory, MiB | Placement alone, ms |")
    print(f"|{' --- |' * 5}")
    large.print_rows()
    small.print_rows()
    print(f"\n| TensorFlow ÷ Settle | Measured | Target | |\n|{' --- |' * 4}")
    large.print_target("process", lambda run: run.wall_ms, 5)
    large.print_target("placement alone", lambda run: run.place_ms, 5)
    large.print_target("peak memory", lambda run: run.peak_mib, 2)
    small.print_target("process", lambda run: run.wall_ms, 1)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times `settle jit` beside TensorFlow's MarkForCompilationPass.

Prints Markdown tables, with the median and range of each figure. Every run is a fresh process, and
the two sides take turns. Exits with 1 if their clusters differ.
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
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
HOME = Path(os.environ.get("SETTLE_ORACLE_HOME", Path.home() / ".cache/settle-oracle"))
SETTLE = shlex.split(os.environ.get("SETTLE", shlex.quote(str(ROOT / "settle"))))
TARGET = 10


@dataclass(frozen=True)
class Run:
    """One process. `pass_ms` is the time that it gives for clustering alone."""

    pass_ms: float
    wall_ms: float
    cpu_ms: float
    peak_mib: float


def run_once(command: Sequence[str | Path], output: Path) -> Run:
    with output.open("w") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        err.seek(0)
        log = err.read()
    figure = re.search(r'(?:"jitMs": |pass_ms=)([\d.eE+]+)', log)
    if status != 0 or figure is None:
        sys.exit(f"{command} failed:\n{log}")
    cpu = usage.ru_utime + usage.ru_stime
    return Run(float(figure[1]), wall * 1000, cpu * 1000, usage.ru_maxrss / 1024)


def print_row(title: str, runs: list[Run]) -> None:
    columns = zip(*map(astuple, runs), strict=True)
    cells = [f"{statistics.median(c):,.0f} ({min(c):,.0f} to {max(c):,.0f})" for c in columns]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


@dataclass(frozen=True)
class Bench:
    corpus: Path
    scratch: Path

    def settle(self, graph: Path, cluster: Path) -> Run:
        command = [*SETTLE, "jit", str(graph), "--devices", str(cluster)]
        return run_once([*command, "--format", "tsv", "--stats"], self.scratch / "settle.tsv")

    def compare(self, title: str, graph: Path, cluster: Path, runs: int) -> tuple[float, float]:
        """Prints a row for each side, and returns Settle's lead in the pass and in the process."""
        placement = self.scratch / "placement.tsv"
        with placement.open("w") as out:
            place = [*SETTLE, "place", str(graph), "--devices", str(cluster), "--format", "tsv"]
            subprocess.run(place, stdout=out, stderr=subprocess.DEVNULL, check=True)
        oracle = str(self.corpus / "clustering/oracle/cluster")
        command = [oracle, str(graph), "--placement", str(placement), "--time", "1"]
        ours, theirs = [], []
        for _ in range(runs):
            ours.append(self.settle(graph, cluster))
            theirs.append(run_once(command, self.scratch / "oracle.tsv"))
        if not filecmp.cmp(self.scratch / "settle.tsv", self.scratch / "oracle.tsv", shallow=False):
            sys.exit(f"the clusters of {graph} differ")
        print_row(f"{title}, Settle", ours)
        print_row(f"{title}, TensorFlow", theirs)
        median = statistics.median
        return (
            median(run.pass_ms for run in theirs) / median(run.pass_ms for run in ours),
            median(run.wall_ms for run in theirs) / median(run.wall_ms for run in ours),
        )

    def training_graph(self, nodes: int) -> Path:
        graph = HOME / "workloads" / f"scale-{nodes}.pb"
        if not graph.exists():
            script = self.corpus / "placer/generate/scale.py"
            generate = [HOME / "tf/bin/python", "-B", script, str(nodes), graph]
            subprocess.run(list(map(str, generate)), check=True, stdout=sys.stderr)
        return graph

    def time_shapes(self, names: list[str], nodes: int, runs: int, *, with_oracle: bool) -> None:
        from graphs import Graph
        from shapes import SHAPES

        path, cluster = self.scratch / "shape.pbtxt", self.corpus / "clustering/devices.txt"
        for name in names or SHAPES:
            graph = Graph()
            SHAPES[name](graph, nodes)
            graph.write(path)
            title = f"`{name}`, {nodes:,} nodes"
            if with_oracle:
                self.compare(title, path, cluster, runs)
            else:
                print_row(f"{title}, Settle", [self.settle(path, cluster) for _ in range(runs)])


def measure(args: argparse.Namespace, bench: Bench) -> None:
    print(f"| Run | Pass alone, ms | Process, ms | CPU, ms | Peak memory, MiB |\n|{' --- |' * 5}")
    if args.shapes is not None:
        bench.time_shapes(args.shapes, args.nodes, args.runs, with_oracle=not args.alone)
        return
    cluster = bench.corpus / "placer/clusters/ps2_worker2.txt"
    size = f"{args.nodes:,} nodes"
    in_pass, in_process = bench.compare(size, bench.training_graph(args.nodes), cluster, args.runs)
    if args.large:
        graph = bench.training_graph(args.large)
        runs = [bench.settle(graph, cluster) for _ in range(args.runs)]
        print_row(f"{args.large:,} nodes, Settle", runs)
    verdict = "met" if in_pass >= TARGET else "**missed**"
    print(f"\n| TensorFlow ÷ Settle, {size} | Measured | Target | |\n|{' --- |' * 4}")
    print(f"| Pass alone | {in_pass:.1f} | at least {TARGET} | {verdict} |")
    print(f"| Process, in which only Settle also places the graph | {in_process:.1f} | | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--nodes", type=int, default=100_000, help="the size that both sides run")
    parser.add_argument("--large", type=int, default=1_000_000, help="Settle's own size, or 0")
    parser.add_argument("--runs", type=int, default=3, help="runs of which to take the median")
    parser.add_argument("--shapes", nargs="*", help="time these of shapes.py instead, or all")
    parser.add_argument("--alone", action="store_true", help="run the shapes without TensorFlow")
    args = parser.parse_args()
    # The shapes are imported late, once this has put their base on the path.
    sys.dont_write_bytecode = True
    sys.path.append(str(args.corpus / "clustering/generate"))
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        measure(args, Bench(args.corpus.resolve(), Path(scratch)))


if __name__ == "__main__":
    main()

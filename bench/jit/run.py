#!/usr/bin/env python3
"""Times `settle jit` beside TensorFlow's MarkForCompilationPass.

Prints Markdown tables, with the median and range of each figure. Every run is a fresh process, and
the two sides take turns. Exits with 1 if their clusters differ.
"""

import argparse
import filecmp
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import SETTLE, Run, print_medians, run_timed, training_graph

TARGET = 10


def print_row(title: str, runs: list[Run]) -> None:
    print_medians(title, [(run.phase_ms, run.wall_ms, run.cpu_ms, run.peak_mib) for run in runs])


@dataclass(frozen=True)
class Bench:
    corpus: Path
    scratch: Path

    def settle(self, graph: Path, cluster: Path) -> Run:
        command = [*SETTLE, "jit", str(graph), "--devices", str(cluster)]
        command += ["--format", "tsv", "--stats"]
        return run_timed(command, self.scratch / "settle.tsv", '"jitMs": ')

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
            theirs.append(run_timed(command, self.scratch / "oracle.tsv", "pass_ms="))
        if not filecmp.cmp(self.scratch / "settle.tsv", self.scratch / "oracle.tsv", shallow=False):
            sys.exit(f"the clusters of {graph} differ")
        print_row(f"{title}, Settle", ours)
        print_row(f"{title}, TensorFlow", theirs)
        median = statistics.median
        return (
            median(run.phase_ms for run in theirs) / median(run.phase_ms for run in ours),
            median(run.wall_ms for run in theirs) / median(run.wall_ms for run in ours),
        )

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
    graph = training_graph(args.nodes, bench.corpus)
    in_pass, in_process = bench.compare(size, graph, cluster, args.runs)
    if args.large:
        graph = training_graph(args.large, bench.corpus)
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

#!/usr/bin/env python3
"""Times `settle place` beside TensorFlow's Placer.

Prints Markdown tables, with the median and range of each figure. Every run is a fresh process, and
the two sides take turns. Exits with 1 if their placements differ.
"""

import argparse
import filecmp
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ORACLES, SETTLE, Run, print_medians, run_timed, training_graph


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
            print_medians(f"{self.title}, {side}", [astuple(run) for run in runs])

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
    if soft:
        ours.append("--soft")
    theirs += ["--time", "1"]
    comparison = Comparison(title, [], [])
    with tempfile.TemporaryDirectory() as scratch:
        tables = Path(scratch, "settle.tsv"), Path(scratch, "oracle.tsv")
        for _ in range(runs):
            comparison.settle.append(run_timed(ours, tables[0], '"solveMs": '))
            comparison.tensorflow.append(run_timed(theirs, tables[1], "placer_run_ms="))
        if not filecmp.cmp(*tables, shallow=False):
            sys.exit(f"the placements of {graph} differ")
    return comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument(
        "--oracle", type=Path, default=ORACLES, help="where TensorFlow is installed"
    )
    parser.add_argument("--nodes", type=int, default=1_000_000, help="the size of the large graph")
    parser.add_argument("--runs", type=int, default=3, help="runs on the large graph")
    parser.add_argument("--small-runs", type=int, default=7, help="runs on ResNet-50")
    args = parser.parse_args()
    os.environ["SETTLE_ORACLE_HOME"] = str(args.oracle)
    corpus = args.corpus / "placer"
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)

    graph = training_graph(args.nodes, args.corpus, args.oracle)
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
    large.print_target("placement alone", lambda run: run.phase_ms, 5)
    large.print_target("peak memory", lambda run: run.peak_mib, 2)
    small.print_target("process", lambda run: run.wall_ms, 1)


if __name__ == "__main__":
    main()

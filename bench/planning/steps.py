#!/usr/bin/env python3
"""Measures the default plan and its bound on whole training steps, and prints a Markdown table.

Takes about two minutes. It counts moves, not time, so any machine gives the same figures.
"""

import argparse
import gzip
import sys
import tempfile
from pathlib import Path

from run import plan, print_table

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ROOT

CLUSTERS = ["cpu=1,gpu=2", "cpu=1,gpu=4", "examples/cluster.json"]
OBJECTIVES = ["latency", "max-load", "max-load-ordered"]


def row(graph: Path, objective: str, cluster: str) -> list[str]:
    devices = ROOT / cluster if cluster.endswith(".json") else cluster
    found = plan(graph, objective, "--devices", devices, "--iterations", "20000")
    figures = [f"{found.value:.2f}", f"{found.bound:.2f}", f"{found.bound / found.value:.2f}"]
    return [f"`{graph.name}`", f"`{objective}`", f"`{cluster}`", *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    corpus = parser.parse_args().corpus
    resnet = corpus / "placer/cases/models/resnet50_train.pb"
    rows = [row(resnet, objective, cluster) for objective in OBJECTIVES for cluster in CLUSTERS]
    with tempfile.TemporaryDirectory() as folder:
        for name in ["transformer_data.mlir", "transformer_scan.mlir"]:
            program = Path(folder, name)
            packed = corpus / "stablehlo/real" / f"{name}.gz"
            program.write_bytes(gzip.decompress(packed.read_bytes()))
            rows += [row(program, "max-load-ordered", cluster) for cluster in ["gpu=4", "gpu=8"]]
    header = ["Step", "Objective", "Devices", "Plan, ms", "Bound, ms", "Bound ÷ plan"]
    print_table("Training steps", header, rows)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures `score --stream` from Python, and prints a Markdown table.

It works in lockstep: it encodes a placement, waits for the answer and decodes that before it sends
the next, and all of that is timed. Each figure is the median of five rounds after a warm-up round.
Takes about three minutes, and wants the machine to itself. Exits with 1 if a target is missed.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ROOT, SETTLE

OBJECTIVES = ["max-load", "max-load-ordered", "latency", "makespan"]
CLUSTER = ["--devices", "cpu=1,gpu=4"]
PLACEMENTS = 200
ROUNDS = 5


@dataclass(frozen=True)
class Model:
    """A model, and the scores a second that it must reach."""

    path: Path
    target: int


def scattered(problem: dict[str, Any], dice: random.Random) -> list[int]:
    """Puts each task anywhere, which breaks nearly every rule."""
    return [dice.randrange(len(problem["devices"])) for _ in problem["tasks"]]


def staged(problem: dict[str, Any], dice: random.Random) -> list[int]:
    """Cuts a topological order into a stage for each device, so that there is always a schedule."""
    count = len(problem["tasks"])
    readers: list[list[int]] = [[] for _ in range(count)]
    waiting = [0] * count
    for edge in problem["edges"]:
        readers[edge["source"]].append(edge["target"])
        waiting[edge["target"]] += 1
    order = [task for task in range(count) if waiting[task] == 0]
    cuts = dice.sample(range(count), len(problem["devices"]) - 1)
    devices = [0] * count
    for position, task in enumerate(order):
        devices[task] = sum(cut <= position for cut in cuts)
        for reader in readers[task]:
            waiting[reader] -= 1
            if waiting[reader] == 0:
                order.append(reader)
    return devices


def rate(scorer: "subprocess.Popen[str]", placements: list[list[int]], seconds: float) -> float:
    """Scores the placements again and again, and returns the scores a second."""
    assert scorer.stdin and scorer.stdout
    count = 0
    start = time.perf_counter()
    while time.perf_counter() - start < seconds:
        scorer.stdin.write(json.dumps(placements[count % len(placements)]) + "\n")
        scorer.stdin.flush()
        answer = json.loads(scorer.stdout.readline())
        if "error" in answer:
            sys.exit(answer["error"])
        count += 1
    return count / (time.perf_counter() - start)


def measure(model: Model, objective: str, options: list[str], seconds: float) -> bool:
    """Prints a row, and returns whether it meets the target."""
    graph = [str(model.path), *CLUSTER, "--objective", objective]
    problem = json.loads(subprocess.check_output([*SETTLE, "export", *graph]))
    dice = random.Random(0)
    cells = [model.path.stem, str(len(problem["tasks"])), objective]
    met = True
    with subprocess.Popen(
        [*SETTLE, "score", *graph, "--stream", *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as scorer:
        for draw in (scattered, staged):
            placements = [draw(problem, dice) for _ in range(PLACEMENTS)]
            rate(scorer, placements[:1], 1e-3)  # Waits until the model is read.
            first, *rates = [rate(scorer, placements, seconds) for _ in range(1 + ROUNDS)]
            if draw is scattered:
                cells.append(f"{first:,.0f}")
            median = statistics.median(rates)
            cells.append(f"{median:,.0f} ({min(rates):,.0f} to {max(rates):,.0f})")
            met &= median >= model.target
    print("| " + " | ".join([*cells, "met" if met else "MISSED"]) + " |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="without it, only the example LSTM is measured")
    parser.add_argument("--objective", action="append", choices=OBJECTIVES, help="default all")
    parser.add_argument("--seconds", type=float, default=1, help="the length of a round")
    parser.add_argument("--task-times", action="store_true", help="ask when each task finishes")
    args = parser.parse_args()
    models = [Model(ROOT / "examples/planning/lstm", 10_000)]
    if args.corpus:
        folder = args.corpus / "placer/cases/models"
        models.append(Model(folder / "lstm_keras_infer.pb", 10_000))
        models.append(Model(folder / "transformer_train.pb", 1_000))
    options = ["--task-times"] if args.task_times else []
    print("| Model | Tasks | Objective | First round | Scattered | Staged | Target |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    results = [
        measure(model, objective, options, args.seconds)
        for model in models
        for objective in args.objective or OBJECTIVES
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

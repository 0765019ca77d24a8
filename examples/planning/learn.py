#!/usr/bin/env python3
"""Learns a placement by the cross-entropy method, with Settle as the environment.

    settle export GRAPH --objective O -o problem.json
    python3 learn.py problem.json > placement.json

The policy is a distribution over devices for each group of tasks. Each round draws placements from
it, has Settle score them, and moves it towards the best. Progress goes to standard error.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

SETTLE = os.environ.get("SETTLE", str(Path(__file__).resolve().parents[2] / "settle"))
SAMPLES = 200
ELITE = 20
LEARNING_RATE = 0.3

# The number of violations and the value, so that any feasible placement beats any other.
Cost = tuple[int, float]


def learn(
    problem: dict[str, Any], score: Callable[[list[int]], Cost], rounds: int, dice: random.Random
) -> list[int]:
    """Returns the best placement that was drawn."""
    devices = range(len(problem["devices"]))
    groups = [task["group"] for task in problem["tasks"]]
    policy = {group: [1 / len(devices) for _ in devices] for group in groups}
    for task in problem["tasks"]:
        for device in task["unsupported"]:
            policy[task["group"]][device] = 0

    winners: list[tuple[Cost, list[int]]] = []
    for number in range(1, rounds + 1):
        draws = {group: dice.choices(devices, odds, k=SAMPLES) for group, odds in policy.items()}
        placements = [[draws[group][i] for group in groups] for i in range(SAMPLES)]
        costs = [score(placement) for placement in placements]
        elite = sorted(range(SAMPLES), key=costs.__getitem__)[:ELITE]
        for group, odds in policy.items():
            chosen = [draws[group][i] for i in elite]
            for device in devices:
                odds[device] += LEARNING_RATE * (chosen.count(device) / ELITE - odds[device])
        winners.append((costs[elite[0]], placements[elite[0]]))
        violations, value = min(winners)[0]
        print(f"round {number}: best {value:.6g}, {violations} violations", file=sys.stderr)
    return min(winners)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns a placement for an exported problem.")
    parser.add_argument("problem", type=Path, help="a file that `settle export` wrote")
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--seed", type=int, default=os.environ.get("SETTLE_SEED", "0"))
    args = parser.parse_args()
    problem = json.loads(args.problem.read_bytes())
    if problem.get("format") != "settle-problem" or args.rounds < 1:
        parser.error("needs a file that `settle export` wrote, and at least one round")

    command = [SETTLE, "score", args.problem, "--objective", problem["objective"], "--stream"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as scorer:

        def score(placement: list[int]) -> Cost:
            assert scorer.stdin and scorer.stdout
            print(json.dumps(placement), file=scorer.stdin, flush=True)
            answer = json.loads(scorer.stdout.readline() or '{"error": "the scorer has ended"}')
            if "error" in answer:
                sys.exit(answer["error"])
            violations = sum(violation["count"] for violation in answer["violations"])
            return violations, math.inf if answer["value"] is None else answer["value"]

        print(json.dumps(learn(problem, score, args.rounds, random.Random(args.seed))))


if __name__ == "__main__":
    main()

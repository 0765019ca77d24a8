"""A placement method: cuts a topological order into stages of equal work.

settle plan encoder.json --objective max-load --method 'exec:python3 stages.py'
"""

import json
import os
import random
import sys
from graphlib import TopologicalSorter
from typing import Any

Problem = dict[str, Any]


def topological_order(problem: Problem, dice: random.Random) -> list[int]:
    """Follows one branch at a time, so that a cut crosses few edges."""
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for task in range(len(problem["tasks"])):
        sorter.add(task)
    for edge in problem["edges"]:
        sorter.add(edge["target"], edge["source"])
    sorter.prepare()
    order: list[int] = []
    stack: list[int] = []
    while sorter.is_active():
        ready = sorter.get_ready()
        stack += dice.sample(ready, len(ready))
        order.append(stack.pop())
        sorter.done(order[-1])
    return order


def place(problem: Problem, order: list[int]) -> list[int]:
    """Gives each accelerator its share of the work, and a CPU what does not fit."""
    tasks, devices = problem["tasks"], problem["devices"]
    accelerators = [d for d, device in enumerate(devices) if device["accelerator"]]
    cpus = [d for d in range(len(devices)) if d not in accelerators]
    stages = accelerators or cpus
    room = [float("inf") if device["memory"] is None else device["memory"] for device in devices]

    # The tasks of a group must share a device, so they are placed together.
    groups: dict[int, list[dict[str, Any]]] = {}
    for task in order:
        groups.setdefault(tasks[task]["group"], []).append(tasks[task])

    share = sum(task["times"][stages[0]] for task in tasks) / len(stages) or 1.0
    done = 0.0
    device_of_group: dict[int, int] = {}
    for group, members in groups.items():
        work = sum(task["times"][stages[0]] for task in members)
        size = sum(task["size"] for task in members)
        barred = {d for task in members for d in task["unsupported"]}
        stage = min(int((done + work / 2) / share), len(stages) - 1)
        choices = stages[stage:] + cpus + stages
        fitting = [d for d in choices if d not in barred and size <= room[d]]
        if not fitting:
            sys.exit(f"no device has room for {members[0]['name']}")
        device_of_group[group] = fitting[0]
        room[fitting[0]] -= size
        done += work
    return [device_of_group[task["group"]] for task in tasks]


def main() -> None:
    problem: Problem = json.load(sys.stdin)
    dice = random.Random(int(os.environ["SETTLE_SEED"]))
    print(json.dumps(place(problem, topological_order(problem, dice))))


if __name__ == "__main__":
    main()

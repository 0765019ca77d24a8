#!/usr/bin/env python3
"""Compares Settle's predicted makespans with steps of real TensorFlow on two CPU devices.

Run it with the Python of the oracle's TensorFlow. `prepare` makes the plans, `measure` times them
and wants an idle machine, and `score` compares the saved times with today's predictions.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[2]))
from harness import add_classpath_option, batch_java, classpath_or_jar

HERE = Path(__file__).resolve().parent
PLANS = 12
# These two are also timed on the threads that a Session shares between devices by default.
HEADLINE = ("one-device", "auto")
CPUS = [f"/job:localhost/replica:0/task:0/device:CPU:{index}" for index in range(2)]
# The least share of a model's ops on which two of its plans differ, however devices are numbered.
LEAST_DIFFERENCE = 0.02


def settle(classpath: str, jobs: Sequence[Sequence[object]]) -> list[float]:
    lines = "".join("\t".join(map(str, job)) + "\n" for job in jobs)
    command = [*batch_java(classpath), str(HERE / "PlanAndScore.java")]
    output = subprocess.check_output(command, input=lines, text=True)
    return [float(line) for line in output.split()]


def write_cluster(file: Path, speeds: list[dict[str, float]], latency: float | None = None) -> Path:
    devices = [{"name": name, **speed} for name, speed in zip(CPUS, speeds, strict=True)]
    links = [] if latency is None else [{"latencySeconds": latency}]
    file.write_text(json.dumps({"version": 1, "devices": devices, "links": links}), "utf-8")
    return file


def recipes(folder: Path) -> dict[str, tuple[object, str, int]]:
    """Returns a cluster, a method and a seed by name. Wrong clusters give plans of middling worth."""
    methods = ("one-device", "auto", "heft", "cpop", "m-etf", "m-topo")
    found: dict[str, tuple[object, str, int]] = {name: ("cpu=2", name, 0) for name in methods}
    for ratio in (2, 5):
        slow = {"flopsPerSecond": 5e11 / ratio, "memoryBytesPerSecond": 5e10 / ratio}
        cluster = write_cluster(folder / f"unequal-{ratio}.json", [{}, slow])
        found[f"heft-unequal-{ratio}"] = (cluster, "heft", 0)
    found["heft-far"] = (write_cluster(folder / "far.json", [{}, {}], 2e-4), "heft", 0)
    return found | {f"random-{seed}": ("cpu=2", "random", seed) for seed in range(1, 9)}


def read_graph(file: Path) -> Any:
    import tensorflow as tf

    return tf.compat.v1.GraphDef.FromString(file.read_bytes())


def keep_different(files: list[Path]) -> None:
    """Deletes all but the first dozen plans that differ from each other."""
    kept: list[list[str]] = []
    for file in files:
        devices = [node.device for node in read_graph(file).node if node.op != "Const"]
        shares = (statistics.mean(map(str.__ne__, devices, other)) for other in kept)
        differs = all(min(share, 1 - share) >= LEAST_DIFFERENCE for share in shares)
        if file.stem in HEADLINE or (len(kept) < PLANS and differs):
            kept.append(devices)
        else:
            file.unlink()


def prepare(folder: Path, classpath: str) -> None:
    import models
    import timing

    if (folder / "times.json").exists():
        sys.exit(f"{folder} has the times of earlier plans; give a new folder")
    jobs = []
    for name, model in models.MODELS.items():
        (folder / name / "plans").mkdir(parents=True, exist_ok=True)
        (folder / name / "model.pb").write_bytes(models.build(model))
        jobs += [
            (folder / name / "model.pb", cluster, "", folder / name / f"plans/{plan}.pb", *how)
            for plan, (cluster, *how) in recipes(folder).items()
        ]
    settle(classpath, jobs)
    for name in models.MODELS:
        keep_different([folder / name / f"plans/{plan}.pb" for plan in recipes(folder)])
    if not (folder / "own_thread.so").exists():
        timing.compile_op(folder / "own_thread.so")


def measure(folder: Path, rounds: int) -> None:
    import models
    import tensorflow as tf
    import timing

    ops = tf.load_op_library(str(folder / "own_thread.so"))
    times = {}
    for name in models.MODELS:
        files = sorted((folder / name / "plans").glob("*.pb"))
        plans = {file.stem: read_graph(file) for file in files}
        found = timing.measure(plans, HEADLINE, ops, rounds)
        times[name] = found.times
        write_cluster(folder / name / "measured.json", [found.speeds] * 2)
        (folder / name / "profile.pb").write_bytes(found.profile)
    (folder / "times.json").write_text(json.dumps(times), "utf-8")


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sorted(values).index(value) + (values.count(value) - 1) / 2 for value in values]


def agreement(predicted: list[float], measured: list[float]) -> str:
    """Returns the mean and the largest relative error, and Spearman's rank correlation."""
    errors = [abs(guess / real - 1) for guess, real in zip(predicted, measured, strict=True)]
    rank = statistics.correlation(ranks(predicted), ranks(measured))
    return f"{statistics.mean(errors):.0%} ({max(errors):.0%}), {rank:.2f}"


def score(folder: Path, classpath: str) -> None:
    times = json.loads((folder / "times.json").read_text("utf-8"))
    shared = {
        name: [plans.pop(f"{plan}, shared threads") for plan in HEADLINE]
        for name, plans in times.items()
    }
    jobs = [
        (folder / name / "model.pb", cluster, profile, folder / name / f"plans/{plan}.pb")
        for name, plans in times.items()
        for plan in plans
        for cluster, profile in (
            ("cpu=2", ""),
            (folder / name / "measured.json", ""),
            ("cpu=2", folder / name / "profile.pb"),
        )
    ]
    values = iter(settle(classpath, jobs))
    print("| Model | Plans | Step, ms | Shapes | Shapes and speeds | Profile | Noise |")
    print(f"|{' --- |' * 7}")
    details = ["model\tplan\tmeasured\tshapes\tshapes and speeds\tprofile"]
    for name, plans in times.items():
        rows = [
            [statistics.median(plans[plan])] + [next(values) for _ in range(3)] for plan in plans
        ]
        for plan, row in zip(plans, rows, strict=True):
            details.append("\t".join([name, plan, *(f"{value:.2f}" for value in row)]))
        measured, *predictions = map(list, zip(*rows, strict=True))
        even, odd = ([statistics.median(run[i::2]) for run in plans.values()] for i in (0, 1))
        cells = [name, str(len(plans)), f"{min(measured):.1f} to {max(measured):.1f}"]
        cells += [agreement(predicted, measured) for predicted in predictions]
        print(f"| {' | '.join([*cells, agreement(even, odd)])} |")
    print("\n| Model | `one-device` | `auto` | `one-device`, shared | `auto`, shared |")
    print(f"|{' --- |' * 5}")
    for name, plans in times.items():
        runs = [plans[plan] for plan in HEADLINE] + shared[name]
        print(f"| {name} | {' | '.join(f'{statistics.median(run):.1f}' for run in runs)} |")
    (folder / "plans.tsv").write_text("\n".join(details) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=("prepare", "measure", "score"))
    parser.add_argument("folder", type=Path, help="where the plans, profiles and times are kept")
    parser.add_argument("--rounds", type=int, default=16, help="the timed steps of each plan")
    add_classpath_option(parser)
    args = parser.parse_args()
    folder = args.folder.resolve()
    if args.rounds < 2:
        parser.error("--rounds must be at least 2")
    needed = {"measure": "own_thread.so", "score": "times.json"}.get(args.stage)
    if needed and not (folder / needed).exists():
        parser.error(f"{folder} has no {needed}; run the stage before this one")
    # oneDNN's pass fuses ops even with the optimisers off. TensorFlow reads this as it is imported.
    os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
    if args.stage == "measure":
        measure(folder, args.rounds)
        return
    args.classpath = classpath_or_jar(args.classpath)
    (prepare if args.stage == "prepare" else score)(folder, args.classpath)


if __name__ == "__main__":
    main()

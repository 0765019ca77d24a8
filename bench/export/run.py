#!/usr/bin/env python3
"""Checks `opt --emit graphdef` against TensorFlow's exporter, its Placer and its Session.

Run it with the Python of the oracle's TensorFlow. Prints a table, names each difference on
standard error, and exits with 1 if there is one.
"""

import argparse
import os
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ORACLES, add_classpath_option, classpath_or_jar

HERE = Path(__file__).resolve().parent
DEVICE_PASSES = (
    "tf-resource-device-inference,tf-colocate-tpu-copy-with-dynamic-shape,"
    "func.func(tf-tpu-device-propagation,tf-device-attribute-to-launch,"
    "tf-launch-to-device-attribute)"
)
ROUTES = ("direct", "text", "passes")
BAD_INPUT = 2


@dataclass(frozen=True)
class Trip:
    """A model, and the stem of the files that are made from it."""

    model: Path
    stem: Path

    def file(self, route: str, suffix: str = "pb") -> Path:
        return self.stem.with_suffix(f".{route}.{suffix}")

    def commands(self) -> list[list[object]]:
        emit: list[object] = ["--emit", "graphdef", "-o"]
        text = self.file("text", "mlir")
        return [
            ["opt", self.model, *emit, self.file("direct")],
            ["opt", self.model, "-o", text],
            ["opt", text, *emit, self.file("text")],
            ["opt", self.model, "--pass-pipeline", DEVICE_PASSES, *emit, self.file("passes")],
        ]


def settle(classpath: str, commands: list[list[object]], folder: Path) -> list[int]:
    """Runs all the commands in one JVM, and returns their exit statuses."""
    runner = HERE.parent / "models/RunAll.java"
    subprocess.run(["javac", "-proc:none", "-cp", classpath, "-d", folder, runner], check=True)
    jobs = "".join(
        "\t".join(map(str, [os.devnull, folder / f"{number}.log", *command])) + "\n"
        for number, command in enumerate(commands)
    )
    java = ["java", "-XX:+UseSerialGC", "-cp", f"{folder}:{classpath}", "dev.settle.cli.RunAll"]
    done = subprocess.run(java, input=jobs, stdout=subprocess.PIPE, text=True, check=True)
    return [int(status) for status in done.stdout.split()]


def tally(title: str, outcomes: dict[Path, bool]) -> int:
    """Prints a row of the table, and returns the number of differences."""
    differing = [path for path, agrees in outcomes.items() if not agrees]
    for path in differing:
        print(f"differs: {title}: {path}", file=sys.stderr)
    print(f"| {title} | {len(outcomes)} | {len(outcomes) - len(differing)} |", flush=True)
    return len(differing)


def compare_exporters(corpus: Path, classpath: str, folder: Path) -> int:
    """Exports each executor module of the corpus with both, and compares as the corpus does."""
    from graphdefs import without_function_devices

    canonical = runpy.run_path(str(corpus / "mlir/export/oracle/export.py"))["canonical"]
    modules = [
        path
        for path in sorted((corpus / "mlir").rglob("*.mlir"))
        if "export" in path.parts or "tf_executor.graph" in path.read_text(errors="replace")
    ]
    ours = [folder / f"ours{i}.pb" for i in range(len(modules))]
    theirs = [folder / f"theirs{i}.pb" for i in range(len(modules))]
    pairs = [path for pair in zip(modules, theirs, strict=True) for path in pair]
    subprocess.run([ORACLES / "export-oracle", *pairs], check=True, stderr=subprocess.DEVNULL)
    commands: list[list[object]] = [
        ["opt", module, "--emit", "graphdef", "-o", out]
        for module, out in zip(modules, ours, strict=True)
    ]
    statuses = settle(classpath, commands, folder)
    written, refused = {}, {}
    for module, mine, real, status in zip(modules, ours, theirs, statuses, strict=True):
        if real.read_bytes().startswith(b"ERROR\n"):
            refused[module] = status == BAD_INPUT
        else:
            written[module] = status == 0 and (
                canonical(without_function_devices(mine)) == canonical(real)
            )
    return tally("Modules that TensorFlow exports", written) + tally(
        "Modules that it refuses", refused
    )


def find_models(folders: list[Path]) -> list[Path]:
    files = [path for folder in folders for path in sorted(folder.rglob("*"))]
    beside_models = ("keras_metadata.pb", "fingerprint.pb")
    return [
        path
        for path in files
        if path.suffix in (".pb", ".pbtxt", ".meta")
        and path.is_file()
        and path.name not in beside_models
    ]


def compare_placements(trips: list[Trip], corpus: Path) -> int:
    """Places each graph with the real Placer, its calls inlined. An error must stay that error."""
    from graphdefs import is_too_large_to_inline

    cluster = corpus / "placer/clusters/gpu4.txt"
    not_inlined = {trip for trip in trips if is_too_large_to_inline(trip.file("original"))}
    settings = [("off", "session"), ("on", "inline")]

    def answer(trip: Trip, route: str, soft: str) -> Path:
        return trip.file(route, f"{soft}.tsv")

    def placement(trip: Trip, route: str) -> list[str]:
        texts = [answer(trip, route, soft).read_text() for soft, _ in settings]
        return [text.splitlines()[0] if text.startswith("ERROR\t") else text for text in texts]

    # The same bytes need no second placement.
    same_as: dict[tuple[Trip, str], str] = {}
    for trip in trips:
        first: dict[bytes, str] = {}
        for route in ("original", *ROUTES):
            if trip.file(route).exists():
                same_as[trip, route] = first.setdefault(trip.file(route).read_bytes(), route)
    jobs = "".join(
        f"{answer(trip, route, soft)}\t{trip.file(route)}\t{cluster}\t{soft}\t--passes\t"
        f"{'isolate' if trip in not_inlined else passes}\n"
        for (trip, route), source in same_as.items()
        if route == source
        for soft, passes in settings
    )
    place = [str(corpus / "placer/oracle/place"), "--batch", "1"]
    subprocess.run(place, input=jobs, stdout=subprocess.DEVNULL, text=True, check=True)
    differences = 0
    for route in ROUTES:
        outcomes = {
            trip.model: (trip, route) in same_as
            and placement(trip, same_as[trip, route]) == placement(trip, "original")
            for trip in trips
        }
        differences += tally(f"Same placement, {route}", outcomes)
    return differences


def compare_results(trips: list[Trip]) -> int:
    from graphdefs import compute, same_results

    outcomes: dict[str, dict[Path, bool]] = {route: {} for route in ROUTES}
    for trip in trips:
        expected = compute(trip.file("original"), trip.model)
        # What is random, or cannot run at all, tells nothing.
        if expected and same_results(expected, compute(trip.file("original"), trip.model)):
            for route in ROUTES:
                outcomes[route][trip.model] = trip.file(route).exists() and same_results(
                    expected, compute(trip.file(route), trip.model)
                )
    return sum(tally(f"Same results, {route}", outcomes[route]) for route in ROUTES)


def compare_trips(args: argparse.Namespace, folder: Path) -> int:
    from graphdefs import extract_graph

    corpus: Path = args.corpus
    folders = [corpus / name for name in ("placer/cases", "public-models", "reports", "faults")]
    models = find_models([*folders, *args.models])[:: args.every]
    trips = [Trip(model, folder / f"model{number}") for number, model in enumerate(models)]
    statuses = settle(args.classpath, [c for trip in trips for c in trip.commands()], folder)
    readable = [
        trip
        for trip in trips
        if trip.file("text", "mlir").exists() and extract_graph(trip.model, trip.file("original"))
    ]
    skipped = len(trips) - len(readable)
    print(f"{skipped} files are unreadable; statuses: {dict(Counter(statuses))}", file=sys.stderr)
    differences = compare_placements(readable, corpus) if "place" in args.checks else 0
    return differences + (compare_results(readable) if "run" in args.checks else 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the reference corpus")
    parser.add_argument("--models", type=Path, nargs="*", default=[], help="further folders")
    parser.add_argument("--every", type=int, default=8, help="take every Nth model; 1 takes all")
    checks = ["export", "place", "run"]
    parser.add_argument("--checks", nargs="+", choices=checks, default=checks)
    add_classpath_option(parser)
    parser.add_argument("--keep", type=Path, help="leave the files in this empty folder")
    args = parser.parse_args()
    args.classpath = classpath_or_jar(args.classpath)
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    print("| Check | Inputs | Agree |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        differences = 0
        if "export" in args.checks:
            differences += compare_exporters(args.corpus, args.classpath, folder)
        if {"place", "run"} & set(args.checks):
            differences += compare_trips(args, folder)
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Scores Settle's collectives against those that XLA's partitioner makes.

Run it with a Python that has JAX. A set other than `stored` is lowered and compiled once, into the
cache folder. A prediction is right if kind, axes and bytes all match. The simple rule of the corpus
needs axes whose sizes are powers of two, so a second line compares the two on such programs.
"""

import argparse
import csv
import gzip
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent
JAR = HERE.parents[1] / "src" / "target" / "settle.jar"
SETS = ["stored", "development", "held_out", "single_ops", "random", "rules"]
Row = dict[str, str]
Collectives = Counter[tuple[str, str, int]]


@dataclass(frozen=True)
class Score:
    predicted: int = 0
    actual: int = 0
    right: int = 0
    predicted_bytes: int = 0
    actual_bytes: int = 0

    @staticmethod
    def of(predicted: Collectives, actual: Collectives) -> "Score":
        sizes = (sum(size for _, _, size in side.elements()) for side in (predicted, actual))
        return Score(predicted.total(), actual.total(), (predicted & actual).total(), *sizes)

    def __add__(self, other: "Score") -> "Score":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Score(*(a + b for a, b in pairs))

    def recall(self) -> float:
        return self.right / self.actual if self.actual else 1

    def precision(self) -> float:
        return self.right / self.predicted if self.predicted else 1

    def byte_ratio(self) -> float:
        return self.predicted_bytes / self.actual_bytes if self.actual_bytes else 1

    def __str__(self) -> str:
        return (
            f"recall {self.right}/{self.actual} = {self.recall():.1%}, "
            f"precision {self.right}/{self.predicted} = {self.precision():.1%}, "
            f"bytes x{self.byte_ratio():.2f}"
        )


def table(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def by_input(rows: list[Row]) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["input"]].append(row)
    return grouped


def count(rows: list[Row]) -> Collectives:
    return Counter((row["kind"], row["axes"], int(row["bytes"])) for row in rows)


def folder_of(name: str, corpus: Path, cache: Path) -> Path:
    """Returns the folder with a set's programs and XLA's answers, which it records if need be."""
    if name in ("stored", "random", "rules"):
        return corpus / "stablehlo" / name.replace("stored", "real")
    folder = cache / name
    if not (folder / "index.tsv").exists():
        # The oracle cannot compile in a process in which JAX has run.
        subprocess.run([sys.executable, HERE / "lower.py", name, folder], check=True)
        subprocess.run([sys.executable, HERE / "record.py", corpus, folder], check=True)
    return folder


def simple_rule(corpus: Path, program: Path, shardings: Path) -> Collectives | None:
    data = program.read_bytes()
    text = (gzip.decompress(data) if program.suffix == ".gz" else data).decode()
    if any(int(size).bit_count() > 1 for size in re.findall(r'"\w+"=(\d+)', text)):
        return None
    sys.path.insert(0, str(corpus / "stablehlo" / "oracle"))
    return Counter(import_module("simple_rule").Predictor(program, shardings).found.values())


def print_differences(predicted: list[Row], actual: list[Row]) -> None:
    """Lists what only one side has, with the ops that it blames."""
    for sign, mine, other in (("+", predicted, actual), ("-", actual, predicted)):
        blamed = Counter(
            (*key, row["function"], row["value"]) for row in other for key in count([row])
        )
        surplus = count(mine) - count(other)
        for row in mine:
            (key,) = count([row])
            same_op = (*key, row["function"], row["value"])
            blamed[same_op] -= 1
            if blamed[same_op] < 0 and surplus[key] > 0:
                print("   ", sign, *same_op)


def report(name: str, folder: Path, ours: dict[str, list[Row]], args: argparse.Namespace) -> None:
    stored = table((folder / "collectives.tsv").read_text())
    theirs = by_input([row for row in stored if row["stage"] == "partitioned"])
    scores, comparable, simple = [], Score(), Score()
    for case in compiled_cases(folder):
        program = folder / case["input"]
        predicted, actual = ours[str(program)], theirs[case["input"]]
        score = Score.of(count(predicted), count(actual))
        scores.append(score)
        if args.differences and name != "held_out" and count(predicted) != count(actual):
            print(f"  {case['input']}: {score}")
            print_differences(predicted, actual)
        if not args.differences:
            baseline = simple_rule(args.corpus, program, folder / case["expected"])
            if baseline is not None:
                comparable, simple = comparable + score, simple + Score.of(baseline, count(actual))
    exact = sum(score.predicted == score.actual == score.right for score in scores)
    print(f"{name}: {sum(scores, Score())}; exact on {exact} of {len(scores)} programs")
    for measure in (Score.recall, Score.precision, Score.byte_ratio):
        values = [measure(score) for score in scores]
        print(f"  {measure.__name__} of one program: {min(values):.2f} to {max(values):.2f}")
    if simple.actual:
        print(f"  with powers of two: Settle {comparable}; simple rule {simple}")


def compiled_cases(folder: Path) -> list[Row]:
    return [case for case in table((folder / "index.tsv").read_text()) if case["xla"] == "ok"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds stablehlo/")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS[:3])
    parser.add_argument(
        "--cache", type=Path, default=Path.home() / ".cache/settle-bench/collectives"
    )
    parser.add_argument(
        "--differences",
        action="store_true",
        help="list extra (+) and missing (-) collectives, except those of the held-out set",
    )
    parser.add_argument("--java", type=shlex.split, help="the command that runs PrintCollectives")
    args = parser.parse_args()
    folders = {name: folder_of(name, args.corpus, args.cache) for name in args.sets}
    files = [str(f / case["input"]) for f in folders.values() for case in compiled_cases(f)]
    java = args.java or ["java", "-cp", str(JAR), str(HERE / "PrintCollectives.java")]
    ours = by_input(table(subprocess.check_output([*java, *files], text=True)))
    for name, folder in folders.items():
        report(name, folder, ours, args)


if __name__ == "__main__":
    main()

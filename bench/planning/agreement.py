#!/usr/bin/env python3
"""Checks that TensorFlow's own Placer, with soft placement off, keeps each op where a plan put it.

Prints a Markdown table, and exits with 1 if TensorFlow refuses a planned model or moves an op.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import add_classpath_option, batch_java, classpath_or_jar, print_counts

HERE = Path(__file__).resolve().parent

# A random plan tries the ties between ops hardest, since a good one keeps neighbours together.
SETTINGS = [("random", "ps2_worker2"), ("heft", "gpu4")]
# The Placer alone, a default Session, and one that inlines calls and so shows where their bodies go.
PASSES = ["isolate", "session", "inline"]
# The reasons to give no plan that lie in the model itself. A malformed one has a line and column.
UNPLANNABLE = re.compile(r"whatever its ops request|not supported on any|^\S+:\d+:\d+: ")


@dataclass(frozen=True)
class Job:
    """One method on one model and cluster. Its files are in `folder`."""

    model: Path
    cluster: Path
    method: str
    folder: Path

    @property
    def planned(self) -> Path:
        return self.folder / self.model.name

    @property
    def result(self) -> Path:
        return self.folder / "result"

    def answer(self, passes: str) -> Path:
        return self.folder / f"{passes}.tsv"


@dataclass
class Tally:
    plans: int = 0
    unplannable: int = 0
    ops: int = 0
    faults: int = 0

    def add(self, job: Job) -> None:
        result = job.result.read_text(encoding="utf-8")
        if job.planned.exists():
            self.plans += 1
            self.compare(job, json.loads(result)["placement"])
        elif UNPLANNABLE.search(result):
            self.unplannable += 1
        else:
            self.fail(job, result)

    def compare(self, job: Job, plan: dict[str, str]) -> None:
        seen: set[str] = set()
        for passes in PASSES:
            answer = job.answer(passes).read_text(encoding="utf-8")
            # Some ops are rewritten only by a pass that comes before inlining, or not at all.
            if passes != "session" and "No OpKernel was registered" in answer:
                continue
            if answer.startswith("ERROR\t"):
                self.fail(job, f"{passes}: {answer.splitlines()[1]}")
                return
            # TensorFlow numbers each branch that it inlines, as in if/then/_3/node.
            placed = dict(row.split("\t") for row in re.sub(r"/_\d+/", "/", answer).splitlines())
            shared = plan.keys() & placed.keys()
            moved = sorted(node for node in shared if plan[node] != placed[node])
            if moved:
                self.fail(job, f"{passes}: {len(moved)} ops move, such as {moved[0]}")
                return
            seen |= shared
        self.ops += len(seen)

    def fail(self, job: Job, reason: str) -> None:
        self.faults += 1
        print(f"{job.model}, {job.method}, in {job.folder}: {reason}", file=sys.stderr)


def suites(corpus: Path) -> dict[str, list[Path]]:
    cases = corpus / "placer/cases"
    public = corpus / "public-models"
    files = [file for file in public.glob("*/*") if file.suffix in (".pb", ".pbtxt", ".meta")]
    return {
        "models": [*(cases / "models").iterdir(), *(cases / "savedmodels").iterdir()],
        "public": [file.parent if file.stem == "saved_model" else file for file in files],
        "rules": [*(cases / "rules").iterdir()],
        "random": [*(cases / "random").iterdir()],
    }


def run_settle(classpath: str, jobs: list[Job], listing: Path) -> None:
    lines = (f"{j.model}\t{j.cluster}\t{j.method}\t{j.planned}\t{j.result}\n" for j in jobs)
    listing.write_text("".join(lines), encoding="utf-8")
    subprocess.run([*batch_java(classpath), HERE / "PlanAll.java", listing], check=True)


def run_oracle(corpus: Path, jobs: list[Job]) -> None:
    lines = "".join(
        f"{job.answer(passes)}\t{job.planned}\t{job.cluster}\toff\t--passes\t{passes}\n"
        for job in jobs
        if job.planned.exists()
        for passes in PASSES
    )
    command = [str(corpus / "placer/oracle/place"), "--batch", "1"]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, text=True, check=True)


def check(models: list[Path], corpus: Path, classpath: str, folder: Path) -> Tally:
    jobs = [
        Job(model, corpus / f"placer/clusters/{cluster}.txt", method, folder / f"{i}-{method}")
        for i, model in enumerate(sorted(models))
        for method, cluster in SETTINGS
    ]
    for job in jobs:
        job.folder.mkdir(parents=True)
    run_settle(classpath, jobs, folder / "jobs.tsv")
    run_oracle(corpus, jobs)
    tally = Tally()
    for job in jobs:
        tally.add(job)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--models", type=Path, nargs="+", help="models in place of the corpus's")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave all files")
    add_classpath_option(parser)
    args = parser.parse_args()
    args.classpath = classpath_or_jar(args.classpath)
    corpus = args.corpus.resolve()
    print("| Graphs | Count | Plans | Unplannable | Ops compared | Refused or moved |")
    print(f"|{' --- |' * 6}")
    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        for title, models in ({"given": args.models} if args.models else suites(corpus)).items():
            tally = check(models, corpus, args.classpath, (args.keep or Path(scratch)) / title)
            counts = [len(models), tally.plans, tally.unplannable, tally.ops, tally.faults]
            print_counts(title, counts)
            faults += tally.faults
    return min(1, faults)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Runs every pass beside the real one, on real modules and on fresh random programs.

Prints a Markdown table. Exits with 1 if a difference is none of the known departures, and leaves
the input and both outputs of each such difference in the work folder.
"""

import argparse
import functools
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random, randrange

from departures import Comparison, departure
from oracles import MlirOpt, Oracle, Result, TensorFlow
from passes import SCCP, WITH_ORACLE

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import add_classpath_option, batch_java, classpath_or_jar

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Job:
    pipeline: str
    source: Path
    output: Path
    is_real: bool


def plan(args: argparse.Namespace, work: Path) -> list[Job]:
    real = [] if args.no_real else sorted((args.corpus / "mlir/real/tf").glob("*.mlir"))
    jobs: list[Job] = []
    for number, (pipeline, generate) in enumerate(WITH_ORACLE.items()):
        if not re.search(args.only, pipeline):
            continue
        jobs += [Job(pipeline, path, work / f"{number}-{path.stem}.settle", True) for path in real]
        for serial in range(args.count):
            dice = Random(f"{args.seed} {pipeline} {serial}")
            source = work / f"{number}-{serial}.mlir"
            source.write_text(generate(dice, dice.randint(4, 36)))
            jobs.append(Job(pipeline, source, source.with_suffix(".settle"), False))
    return jobs


def run_settle(jobs: list[Job], classpath: str) -> None:
    lines = "".join(f"{job.pipeline}\t{job.source}\t{job.output}\n" for job in jobs)
    subprocess.run(
        [*batch_java(classpath), HERE / "Batch.java"], input=lines, text=True, check=True
    )


@functools.cache
def reprinted(text: str, oracle: Oracle) -> Result:
    result = oracle.run("", text)
    return result if result.status == "ok" else Result("invalid", result.text)


def judge(job: Job, oracle: Oracle) -> str:
    text = job.source.read_text()
    theirs = oracle.run(job.pipeline, text)
    ours = Result(*job.output.read_text().split("\n", 1))
    if ours.status == "ok":
        ours = reprinted(ours.text, oracle)
    if ours.agrees_with(theirs):
        return "same program" if ours.status == "ok" else "same error"
    known = departure(Comparison(job.pipeline, text, ours, theirs), oracle)
    if known is None:
        job.output.with_suffix(".ours").write_text(ours.text)
        job.output.with_suffix(".theirs").write_text(theirs.text)
        print(f"{job.pipeline} differs on {job.source}: see {job.output}", file=sys.stderr)
    return known or "UNEXPLAINED"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the folder that holds mlir/")
    parser.add_argument("--oracle-home", help="where the oracle is installed")
    parser.add_argument("--count", type=int, default=50, help="random programs for each pass")
    parser.add_argument("--seed", type=int, default=randrange(10**6), help="default: a fresh one")
    parser.add_argument("--only", default="", help="run the pipelines that match this pattern")
    parser.add_argument("--no-real", action="store_true", help="leave out the real modules")
    add_classpath_option(parser)
    parser.add_argument("--work", type=Path, help="default: a new temporary folder")
    args = parser.parse_args()
    tensorflow = TensorFlow(args.corpus, args.oracle_home)
    work = args.work or Path(tempfile.mkdtemp(prefix="settle-passes-"))
    work.mkdir(parents=True, exist_ok=True)
    jobs = plan(args, work)
    run_settle(jobs, classpath_or_jar(args.classpath))
    mlir = MlirOpt(args.oracle_home)
    verdicts = [
        (job, judge(job, mlir if job.pipeline == SCCP and not job.is_real else tensorflow))
        for job in jobs
    ]

    print(f"Seed {args.seed}.\n\n| Pipeline | Real modules | Random programs |\n|---|---|---|")
    for pipeline in dict.fromkeys(job.pipeline for job in jobs):
        cells = []
        for is_real in (True, False):
            counts = Counter(
                verdict
                for job, verdict in verdicts
                if (job.pipeline, job.is_real) == (pipeline, is_real)
            )
            cells.append(", ".join(f"{count} {name}" for name, count in counts.most_common()))
        print(f"| `{pipeline}` | {' | '.join(cells)} |")
    return int(any(verdict == "UNEXPLAINED" for _, verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Compares Settle's placement of fresh random graphs with TensorFlow's, and prints the counts.

Run it with the Python of the oracle's TensorFlow. Exits with 1 if they disagree on a graph whose
answer does not depend on TensorFlow's memory addresses.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import add_classpath_option, batch_java, classpath_or_jar, print_counts

HERE = Path(__file__).resolve().parent
SHUFFLED_RUNS = 200


@dataclass(frozen=True)
class Job:
    """One graph on one cluster. The passes are `session`, `inline` or `run` for a real Session."""

    graph: Path
    cluster: Path
    soft: str
    passes: str

    def answer(self, source: str) -> Path:
        return self.graph.with_suffix(f".{self.soft}.{source}.tsv")

    def line(self, source: str, *options: str) -> str:
        fields = [self.answer(source), self.graph, self.cluster, self.soft, *options]
        return "\t".join(map(str, fields)) + "\n"

    def is_refused(self) -> bool:
        return self.answer("tensorflow").read_text().startswith("ERROR\t")

    def agrees(self) -> bool:
        theirs = self.answer("tensorflow").read_text()
        ours = self.answer("settle").read_text()
        if self.is_refused():
            blamed = theirs.splitlines()[0].split("\t")[1]
            return ours.startswith("ERROR\t") and blamed in ["-", *ours.split()[1:]]
        if ours.startswith("ERROR\t"):
            return False
        # TensorFlow numbers each branch that it inlines, as in if/then/_3/node.
        expected = dict(row.split("\t") for row in re.sub(r"/_\d+/", "/", theirs).splitlines())
        actual = dict(row.split("\t") for row in ours.splitlines())
        # The oracle places no body that stays a function.
        compared = [n for n in actual if self.passes == "run" or n in expected or "/" not in n]
        return all(actual[node] == expected.get(node) for node in compared)


def run_oracle(corpus: Path, jobs: list[Job], runs: int, source: str) -> list[bool]:
    """Returns, for each job, whether all its runs on a shuffled heap gave one answer."""
    lines = "".join(job.line(source, "--passes", job.passes) for job in jobs)
    command = [str(corpus / "oracle/place"), "--batch", str(runs)]
    done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    return [line.endswith("\tstable") for line in done.stdout.splitlines()]


def run_settle(classpath: str, jobs: list[Job], folder: Path) -> None:
    listing = folder / "jobs.tsv"
    listing.write_text("".join(job.line("settle", job.passes) for job in jobs))
    subprocess.run([*batch_java(classpath), HERE / "PlaceAll.java", listing], check=True)


def oracle_jobs(
    write: Callable[[int, Path], str], seeds: range, passes: str, corpus: Path, folder: Path
) -> list[Job]:
    jobs = []
    for seed in seeds:
        graph = folder / f"{write.__name__.split('_')[1]}-{passes}-{seed}.pbtxt"
        cluster = corpus / "clusters" / f"{write(seed, graph)}.txt"
        jobs += [Job(graph, cluster, soft, passes) for soft in ("off", "on")]
    run_oracle(corpus, jobs, 1, "tensorflow")
    return jobs


def session_jobs(seeds: range, corpus: Path, folder: Path) -> list[Job]:
    from session_log import write_case

    jobs = []
    for seed in seeds:
        for soft in ("off", "on"):
            graph = folder / f"calls-{seed}-{soft}.pbtxt"
            job = Job(graph, corpus / "clusters/cpu4.txt", soft, "run")
            write_case(seed, job.graph, job.answer("tensorflow"), soft=soft == "on")
            jobs.append(job)
    return jobs


def report(title: str, jobs: list[Job], corpus: Path) -> int:
    """Prints a row of the table, and returns the number of real disagreements."""
    differing = [job for job in jobs if not job.agrees()]
    real = [job for job in differing if job.passes == "run"]
    doubtful = [job for job in differing if job.passes != "run"]
    stable = run_oracle(corpus, doubtful, SHUFFLED_RUNS, "again")
    real += [job for job, is_stable in zip(doubtful, stable, strict=True) if is_stable]
    for job in real:
        print(f"differs: {job.graph}, soft placement {job.soft}", file=sys.stderr)
    refused = sum(job.is_refused() for job in jobs)
    counts = [len(jobs) // 2, len(jobs), refused, len(jobs) - len(differing)]
    counts += [len(differing) - len(real), len(real)]
    print_counts(title, counts)
    return len(real)


def compare(args: argparse.Namespace, folder: Path) -> int:
    from graphs import write_functional_graph, write_rule_graph

    def seeds(count: int) -> range:
        return range(args.seed, args.seed + count)

    corpus: Path = args.corpus
    rules, functional = seeds(args.graphs), seeds(args.functional)
    suites = {
        "Mixed rules": oracle_jobs(write_rule_graph, rules, "session", corpus, folder),
        "Control flow": oracle_jobs(write_functional_graph, functional, "session", corpus, folder),
        "Control flow, `--inline`": oracle_jobs(
            write_functional_graph, functional, "inline", corpus, folder
        ),
        "Nested calls, real Session": session_jobs(seeds(args.sessions), corpus, folder),
    }
    run_settle(args.classpath, [job for jobs in suites.values() for job in jobs], folder)
    print("| Graphs | Count | Runs | Refused | Agree | Depend on addresses | Disagree |")
    print(f"|{' --- |' * 7}")
    return min(1, sum(report(title, jobs, corpus) for title, jobs in suites.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first seed")
    parser.add_argument("--graphs", type=int, default=5000, help="graphs that mix the rules")
    parser.add_argument("--functional", type=int, default=1000, help="graphs with control flow")
    parser.add_argument("--sessions", type=int, default=200, help="graphs for a real Session")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave graphs and answers")
    add_classpath_option(parser)
    args = parser.parse_args()
    args.classpath = classpath_or_jar(args.classpath)
    args.corpus = args.corpus.resolve() / "placer"
    # The generators are imported late, once this has put their base on the path.
    sys.dont_write_bytecode = True
    sys.path.append(str(args.corpus / "generate"))
    with tempfile.TemporaryDirectory() as scratch:
        return compare(args, (args.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    sys.exit(main())

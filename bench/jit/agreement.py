#!/usr/bin/env python3
"""Compares Settle's XLA clusters with TensorFlow's, and prints the counts.

It runs the corpus's stored cases, and fresh random graphs against the real pass. Settle places each
graph itself, as `settle jit` does. Exits with 1 on any disagreement but the listed departure.
"""

import argparse
import gzip
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import add_classpath_option, batch_java, classpath_or_jar, print_counts

HERE = Path(__file__).resolve().parent
DEPARTURE = "dead_switch_n_control_is_last_arm"
DEFAULTS = {"--jit": "gpu", "--min": "4", "--max": str(2**31 - 1)}


@dataclass(frozen=True)
class Job:
    """One graph with its options, and the files of the two answers."""

    graph: Path
    cluster: Path
    soft: str
    options: list[str]
    ours: Path
    theirs: Path

    def settle_line(self) -> str:
        settings = DEFAULTS | dict(zip(self.options[::2], self.options[1::2], strict=True))
        return line(self.ours, self.graph, self.cluster, self.soft, *settings.values())

    def agrees(self) -> bool:
        return read_answer(self.ours) == read_answer(self.theirs)

    def cluster_count(self) -> int:
        rows = read_answer(self.theirs).splitlines()
        return len({row.split("\t")[-1] for row in rows} - {"-", "ERROR"})


def line(*fields: str | Path) -> str:
    return "\t".join(map(str, fields)) + "\n"


def read_answer(path: Path) -> str:
    """Returns a table, or just `ERROR`, since the messages differ."""
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
    return "ERROR" if text.startswith("ERROR\n") else text


def stored_jobs(corpus: Path, folder: Path) -> list[Job]:
    cases = corpus / "clustering/cases"
    jobs = []
    for number, row in enumerate((cases / "index.tsv").read_text().splitlines()[1:]):
        graph, placement, options, expected, _ = row.split("\t")
        cluster, soft = corpus / "clustering/devices.txt", "off"
        if placement != "-":
            # A placement's name has the form MODEL.CLUSTER.SOFT.tsv.
            _, name, soft = Path(placement).name.split(".")[:3]
            cluster = corpus / "placer/clusters" / f"{name}.txt"
        words = [] if options == "-" else options.split()
        ours = folder / f"stored-{number}.settle.tsv"
        jobs.append(Job(cases / graph, cluster, soft, words, ours, cases / expected))
    return jobs


def fresh_jobs(seeds: range, steps: int, corpus: Path, folder: Path) -> list[Job]:
    """Writes random graphs, and asks the real pass about them.

    With `steps`, a graph grows by that many more before it is shuffled. The corpus's graphs are too
    small for a cluster to have many neighbours.
    """
    from random_graphs import Maker, Scope

    jobs = []
    for seed in seeds:
        maker = Maker(seed)
        options = maker.build().split()
        if steps:
            maker.name = iter(f"m{i}" for i in range(sys.maxsize)).__next__
            variable = maker.g.var("variable", dev=maker.devices[0])
            scope = Scope([maker.g.feed("feed")], [(variable, "DT_FLOAT", maker.devices[0])])
            maker.fill(scope, steps, sys.maxsize)
            random.Random(seed).shuffle(maker.g.nodes if seed % 2 else [])
        graph = folder / f"fresh-{steps}-{seed}.pbtxt"
        maker.g.write(graph)
        answers = graph.with_suffix(".settle.tsv"), graph.with_suffix(".tensorflow.tsv")
        jobs.append(Job(graph, corpus / "clustering/devices.txt", "off", options, *answers))
    lines = "".join(line(job.theirs, job.graph, *job.options) for job in jobs)
    command = [str(corpus / "clustering/oracle/cluster"), "--batch", "0"]
    subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, text=True, check=True)
    return jobs


def run_settle(classpath: str, jobs: list[Job], folder: Path) -> None:
    listing = folder / "jobs.tsv"
    listing.write_text("".join(job.settle_line() for job in jobs))
    subprocess.run([*batch_java(classpath), HERE / "ClusterAll.java", listing], check=True)


def report(title: str, jobs: list[Job]) -> int:
    """Prints a row of the table, and returns the number of real disagreements."""
    differing = [job for job in jobs if not job.agrees()]
    real = [job for job in differing if job.graph.stem != DEPARTURE]
    for job in real:
        print(f"differs: {job.graph} {' '.join(job.options)}", file=sys.stderr)
    counts = [len(jobs), sum(job.cluster_count() for job in jobs), len(jobs) - len(differing)]
    counts += [len(differing) - len(real), len(real)]
    print_counts(title, counts)
    return len(real)


def compare(args: argparse.Namespace, folder: Path) -> int:
    def seeds(count: int) -> range:
        return range(args.seed, args.seed + count)

    folder.mkdir(parents=True, exist_ok=True)
    suites = {
        "Stored cases": stored_jobs(args.corpus, folder),
        "Fresh graphs": fresh_jobs(seeds(args.graphs), 0, args.corpus, folder),
        "Fresh large graphs": fresh_jobs(seeds(args.large), args.steps, args.corpus, folder),
    }
    run_settle(args.classpath, [job for jobs in suites.values() for job in jobs], folder)
    print("| Graphs | Count | Clusters | Agree | Listed departure | Disagree |")
    print(f"|{' --- |' * 6}")
    return min(1, sum(report(title, jobs) for title, jobs in suites.items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first seed")
    parser.add_argument("--graphs", type=int, default=2000, help="graphs of up to 100 nodes")
    parser.add_argument("--large", type=int, default=50, help="larger graphs")
    parser.add_argument("--steps", type=int, default=500, help="about a quarter of their nodes")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave graphs and answers")
    add_classpath_option(parser)
    args = parser.parse_args()
    args.classpath = classpath_or_jar(args.classpath)
    args.corpus = args.corpus.resolve()
    # The generator is imported late, once this has put it on the path.
    sys.dont_write_bytecode = True
    sys.path.append(str(args.corpus / "clustering/generate"))
    with tempfile.TemporaryDirectory() as scratch:
        return compare(args, (args.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    sys.exit(main())

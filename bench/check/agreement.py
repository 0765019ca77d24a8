"""Holds `check` and `fix` against TensorFlow's Placer and runtime, and prints Markdown tables.

Run it with the Python of the oracle's TensorFlow. Exits with 1 if they disagree anywhere.
"""

import argparse
import filecmp
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import runtime
import sessions

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import add_classpath_option, batch_java, classpath_or_jar

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Outcome:
    """What Settle made of one model on one cluster."""

    model: Path
    cluster: str
    fixed: Path
    has_errors: bool
    edits: int
    is_exhaustive: bool
    incurable: str


class Trial:
    """Runs Settle, and counts how often each claim about it holds."""

    def __init__(self, classpath: str, folder: Path) -> None:
        self.classpath, self.folder = classpath, folder
        self.tried: Counter[str] = Counter()
        self.held: Counter[str] = Counter()

    def fix(self, jobs: list[tuple[Path, str]]) -> list[Outcome]:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        rows = [(*job, folder / f"{number}-{job[0].name}") for number, job in enumerate(jobs)]
        listing = folder / "jobs.tsv"
        listing.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
        command = [*batch_java(self.classpath), str(HERE / "FixAll.java"), str(listing)]
        lines = subprocess.check_output(command, text=True).splitlines()
        outcomes = []
        for row, line in zip(rows, lines, strict=True):
            errors, edits, exhaustive, codes = line.split("\t")
            outcomes.append(
                Outcome(*row, errors == "true", int(edits), exhaustive == "true", codes)
            )
        return outcomes

    def claim(self, claim: str, outcome: Outcome, *, holds: bool) -> None:
        self.tried[claim] += 1
        self.held[claim] += holds
        if not holds:
            print(f"Not so: {claim}: {outcome}", file=sys.stderr)


def placer_cases(trial: Trial, placer: Path) -> None:
    """Fixes each graph of the index on each of its clusters, and asks the real Placer."""
    cases = placer / "cases"
    refused: dict[tuple[Path, str], bool] = {}
    for line in (cases / "index.tsv").read_text().splitlines()[1:]:
        graph, cluster, _, expected = line.split("\t")
        job = cases / graph, str(cases / cluster)
        refused[job] = refused.get(job, False) or (cases / expected).read_bytes()[:6] == b"ERROR\t"
    incurable: Counter[str] = Counter()
    cut_short = inlined = 0
    for outcome in trial.fix(list(refused)):
        cut_short += not outcome.is_exhaustive
        if refused[outcome.model, outcome.cluster]:
            trial.claim("A refused graph has an error", outcome, holds=outcome.has_errors)
        if outcome.incurable:
            incurable[outcome.incurable] += 1
        elif outcome.edits == 0:
            trial.claim("With no edit, the copy is identical", outcome, holds=is_copy(outcome))
        else:
            is_placed = places(placer, outcome, "session")
            trial.claim("The Placer accepts the fixed graph", outcome, holds=is_placed)
            inlined += places(placer, outcome, "inline")
    reasons = ", ".join(f"{count} `{code}`" for code, count in sorted(incurable.items()))
    print(f"Of {len(refused)} pairs of a graph and a cluster, these are incurable: {reasons}.")
    print(f"The search for fewer edits was cut short in {cut_short}.")
    print(f"With function inlining, which is not the default, {inlined} fixed graphs place.\n")


def places(placer: Path, outcome: Outcome, passes: str) -> bool:
    oracle = [str(placer / "oracle/place"), str(outcome.fixed), outcome.cluster, "off"]
    run = subprocess.run([*oracle, "--passes", passes], capture_output=True, check=False)
    return run.returncode == 0


def is_copy(outcome: Outcome) -> bool:
    if outcome.model.is_file():
        return filecmp.cmp(outcome.model, outcome.fixed, shallow=False)
    files = [file.relative_to(outcome.model) for file in outcome.model.rglob("*") if file.is_file()]
    same, _, _ = filecmp.cmpfiles(outcome.model, outcome.fixed, map(str, files), shallow=False)
    return len(same) == len(files)


def calls(trial: Trial) -> None:
    """Holds `check` and `fix` against a Session with its defaults, so with Grappler."""
    graphs = [*runtime.write_call_graphs(trial.folder), *sessions.write_graphs(trial.folder)]
    for outcome in trial.fix([(graph, f"cpu={runtime.CPUS}") for graph in graphs]):
        if runtime.runs(outcome.model):
            trial.claim("A graph that runs has no error", outcome, holds=not outcome.has_errors)
            trial.claim("A graph that runs is not refused", outcome, holds=not outcome.incurable)
        else:
            trial.claim("A graph that fails has an error", outcome, holds=outcome.has_errors)
        if outcome.edits and not outcome.incurable:
            trial.claim("The fixed graph runs", outcome, holds=runtime.runs(outcome.fixed))


def saved_models(trial: Trial, corpus: Path) -> None:
    models = [
        corpus / "placer/cases/savedmodels/gpu_pinned",
        corpus / "reports/gpu-towers-served-on-cpu/model",
        runtime.write_pinned_model(trial.folder),
    ]
    for outcome in trial.fix([(model, f"cpu={runtime.CPUS}") for model in models]):
        is_same = outcome.edits > 0 and runtime.computes_the_same(outcome.model, outcome.fixed)
        trial.claim("A fixed SavedModel loads and computes the same", outcome, holds=is_same)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--only", choices=["placer", "runtime"], help="run one half")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the models")
    add_classpath_option(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(tempfile.mkdtemp(dir=args.keep or scratch))
        trial = Trial(classpath_or_jar(args.classpath), folder)
        if args.only != "runtime":
            placer_cases(trial, args.corpus / "placer")
        if args.only != "placer":
            saved_models(trial, args.corpus)
            calls(trial)
    print("| Claim | Tried | Holds |\n| --- | --- | --- |")
    for claim, tried in trial.tried.items():
        print(f"| {claim} | {tried} | {trial.held[claim]} |")
    return 0 if trial.held == trial.tried else 1


if __name__ == "__main__":
    sys.exit(main())

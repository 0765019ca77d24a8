"""Follows the advice of `check`, asks TensorFlow's Placer about the results, and prints a table.

Run it with the Python of the oracle's TensorFlow. Exits with 1 if a claim fails anywhere.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ROOT, add_classpath_option, batch_java, classpath_or_jar

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Case:
    """One graph on one cluster, with a folder for its edited copies and the Placer's answers."""

    graph: Path
    cluster: Path
    folder: Path

    def copy(self, kind: str) -> Path:
        """Returns the copy that `FollowAll.java` names `first`, `all` or `moved`."""
        return self.folder / f"{kind}-{self.graph.name}"

    def answer(self, graph: Path) -> Path:
        return self.folder / f"{graph.name}.tsv"

    def refusal(self, graph: Path) -> list[str]:
        """Returns the blamed node and the first line of the message, or nothing if it places."""
        lines = self.answer(graph).read_text().splitlines()
        return lines[:2] if lines and lines[0].startswith("ERROR\t") else []


def corpus_pairs(placer: Path) -> list[tuple[Path, Path]]:
    cases = placer / "cases"
    rows = [line.split("\t") for line in (cases / "index.tsv").read_text().splitlines()[1:]]
    return list(dict.fromkeys((cases / row[0], cases / row[1]) for row in rows))


def random_pairs(placer: Path, seeds: range, folder: Path) -> list[tuple[Path, Path]]:
    sys.path += [str(placer / "generate"), str(ROOT / "bench/placer")]
    from graphs import write_functional_graph, write_rule_graph

    pairs = []
    for seed in seeds:
        write = write_rule_graph if seed % 2 else write_functional_graph
        graph = folder / f"{seed}.pbtxt"
        pairs.append((graph, placer / "clusters" / f"{write(seed, graph)}.txt"))
    return pairs


def run_settle(cases: list[Case], classpath: str, listing: Path) -> list[list[str]]:
    listing.write_text("".join(f"{one.graph}\t{one.cluster}\t{one.folder}\n" for one in cases))
    command = [*batch_java(classpath), str(HERE / "FollowAll.java"), str(listing)]
    output = subprocess.check_output(command, text=True)
    return [line.split("\t") for line in output.splitlines()]


def run_placer(cases: list[Case], placer: Path) -> None:
    """Places each graph and each of its edited copies, with soft placement off."""
    jobs = "".join(
        f"{case.answer(graph)}\t{graph}\t{case.cluster}\toff\t--passes\tsession\n"
        for case in cases
        for graph in [case.graph, *sorted(case.folder.iterdir())]
    )
    command = [str(placer / "oracle/place"), "--batch", "1"]
    subprocess.run(command, input=jobs, stdout=subprocess.DEVNULL, text=True, check=True)


def claims(case: Case, errors: int, *, is_cured: bool, is_same: bool) -> dict[str, bool]:
    """Returns each claim that applies to a case, and whether it holds."""
    found = {}
    refusal = case.refusal(case.graph)
    if refusal and errors and is_cured:
        after_first = case.refusal(case.copy("first"))
        found["The first error's edits end the Placer's error"] = after_first != refusal
        if errors == 1:
            found["After the edits of the only error, the graph places"] = not after_first
        after_all = case.refusal(case.copy("all"))
        found["After the edits of all errors, the graph places"] = not after_all
    if is_cured:
        found["`check` and `fix` name the same edits"] = is_same
    if case.copy("moved").exists():
        found["After `--map =GPU:1`, the graph places"] = not case.refusal(case.copy("moved"))
    return found


def judge(
    pairs: list[tuple[Path, Path]], placer: Path, classpath: str, folder: Path
) -> tuple[Counter[str], Counter[str]]:
    """Returns how often each claim was tried, and how often it held."""
    cases = [Case(*pair, Path(tempfile.mkdtemp(dir=folder))) for pair in pairs]
    rows = run_settle(cases, classpath, folder / "jobs.tsv")
    run_placer(cases, placer)
    tried: Counter[str] = Counter()
    held: Counter[str] = Counter()
    for case, (errors, cured, same) in zip(cases, rows, strict=True):
        found = claims(case, int(errors), is_cured=cured == "true", is_same=same == "true")
        for claim, holds in found.items():
            tried[claim] += 1
            held[claim] += holds
            if not holds:
                print(f"Not so: {claim}: {case}", file=sys.stderr)
    return tried, held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="the reference corpus")
    parser.add_argument("--only", choices=["corpus", "random"], help="run one half")
    parser.add_argument("--graphs", type=int, default=400, help="how many random graphs")
    parser.add_argument("--seed", type=int, default=3_000_000, help="that of the first of them")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the models")
    add_classpath_option(parser)
    args = parser.parse_args()
    classpath = classpath_or_jar(args.classpath)
    placer = args.corpus.resolve() / "placer"
    failures = 0
    print("| Graphs | Claim | Tried | Holds |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(tempfile.mkdtemp(dir=args.keep or scratch)).resolve()
        for half in [args.only] if args.only else ["corpus", "random"]:
            seeds = range(args.seed, args.seed + args.graphs)
            pairs = (
                corpus_pairs(placer) if half == "corpus" else random_pairs(placer, seeds, folder)
            )
            tried, held = judge(pairs, placer, classpath, folder)
            for claim in sorted(tried):
                print(f"| {len(pairs)} {half} | {claim} | {tried[claim]} | {held[claim]} |")
            failures += (tried - held).total()
    return min(1, failures)


if __name__ == "__main__":
    sys.exit(main())

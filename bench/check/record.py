"""Records TensorFlow's verdicts for the tests of `check` and `fix`, which run without TensorFlow.

Run it with the Python of the oracle's TensorFlow, and again whenever `fix` chooses other edits.
Each row has TensorFlow's verdict on a graph, the edits of `fix`, and its verdict after those.
"""

import argparse
import gzip
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import runtime
import sessions
from agreement import Outcome, Trial, places
from google.protobuf import text_format
from tensorflow.core.framework import graph_pb2
from tensorflow.core.protobuf import saved_model_pb2

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ROOT, add_classpath_option, classpath_or_jar

FIXTURES = ROOT / "src/test/resources"
HEADER = "#graph\tdevices\tbefore\tedits\tafter"
OTHER_CLUSTERS = ["cpu", "cpu4", "gpu1", "ps2_worker2"]


def read(model: Path) -> Any:
    if model.is_dir():
        saved = saved_model_pb2.SavedModel.FromString((model / "saved_model.pb").read_bytes())
        return saved.meta_graphs[0].graph_def
    return text_format.Parse(model.read_text(), graph_pb2.GraphDef())


def requests(model: Path) -> set[str]:
    """Returns each node as `function:node=device`, followed by its ties."""
    graph = read(model)
    bodies = {"": graph.node} | {f.signature.name: f.node_def for f in graph.library.function}
    return {
        ",".join([f"{body}:{node.name}={node.device}", *ties(node)])
        for body, nodes in bodies.items()
        for node in nodes
    }


def ties(node: Any) -> list[str]:
    labels = [label.decode() for label in node.attr["_class"].list.s]
    return [label.removeprefix("loc:@") for label in labels if label.startswith("loc:@")]


def verdict(*, accepts: bool) -> str:
    return "accepted" if accepts else "refused"


def columns(outcome: Outcome, accepts: Callable[[Path], bool]) -> list[str]:
    """Returns the last three columns. `accepts` asks TensorFlow about a file."""
    before = verdict(accepts=accepts(outcome.model))
    if outcome.incurable:
        return [before, "", "incurable"]
    edits = " ".join(sorted(requests(outcome.fixed) - requests(outcome.model)))
    return [before, edits, verdict(accepts=accepts(outcome.fixed)) if edits else before]


def session_rows(trial: Trial) -> Iterator[list[str]]:
    """The graphs are generated, so each row ends in its graph."""
    graphs = [*runtime.write_call_graphs(trial.folder), *sessions.write_graphs(trial.folder)]
    for outcome in trial.fix([(graph, f"cpu={runtime.CPUS}") for graph in graphs]):
        text = text_format.MessageToString(read(outcome.model), as_one_line=True)
        yield [outcome.model.stem, outcome.cluster, *columns(outcome, runtime.runs), text]


def placer_jobs() -> list[tuple[Path, str]]:
    cases = FIXTURES / "placer/cases"
    rows = [line.split("\t") for line in (cases / "index.tsv").read_text().splitlines()[1:]]
    jobs = {((cases / row[0]).resolve(), str((cases / row[1]).resolve())) for row in rows}
    others = [*FIXTURES.glob("reports/*"), *FIXTURES.glob("advice/*.pbtxt")]
    clusters = [str(FIXTURES / f"placer/clusters/{name}.txt") for name in OTHER_CLUSTERS]
    return sorted(jobs | {(model, cluster) for model in others for cluster in clusters})


def placer_rows(trial: Trial, placer: Path) -> Iterator[list[str]]:
    for outcome in trial.fix(placer_jobs()):

        def accepts(model: Path, outcome: Outcome = outcome) -> bool:
            return places(placer, replace(outcome, fixed=model), "session")

        files = [str(file.relative_to(FIXTURES)) for file in [outcome.model, Path(outcome.cluster)]]
        yield [*files, *columns(outcome, accepts)]


def table(header: str, rows: Iterator[list[str]]) -> str:
    return header + "\n" + "".join("\t".join(row) + "\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="holds the Placer's oracle")
    parser.add_argument("--only", choices=["placer", "session"], help="record one table")
    add_classpath_option(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(classpath_or_jar(args.classpath), Path(scratch))
        if args.only != "session":
            rows = placer_rows(trial, args.corpus / "placer")
            (FIXTURES / "check/placer.tsv").write_text(table(HEADER, rows))
        if args.only != "placer":
            text = table(HEADER + "\ttext", session_rows(trial))
            (FIXTURES / "check/session.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()

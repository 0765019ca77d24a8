"""Recognises the departures from TensorFlow that docs/passes.md lists."""

import re
from dataclasses import dataclass

from oracles import Oracle, Result
from passes import CHAINS, SCCP

CONFLICT = "Conflicting device assignment for resource"
TYPE_MISMATCH = re.compile("type mismatch island results|doesn't match function result type")


@dataclass(frozen=True)
class Comparison:
    pipeline: str
    source: str
    ours: Result
    theirs: Result


def departure(case: Comparison, oracle: Oracle) -> str | None:
    """Names the departure that accounts for a difference, if one does."""
    ours, theirs = case.ours.text, case.theirs.text
    if CONFLICT in ours and CONFLICT in theirs:
        return "another conflict"
    if case.ours.status != "ok":
        return None
    if "legacy-graph-export=false" in case.pipeline and (
        case.theirs.status == "crash" or without_controls(ours) == without_controls(theirs)
    ):
        return "controls dropped"
    if case.pipeline == "func.func(tf-tensor-device-copy)" and TYPE_MISMATCH.search(theirs):
        return "copy changes a type"
    if case.pipeline == SCCP and "tensor<" in theirs:
        return "tensor constants" if computations(ours) == computations(theirs) else None
    if case.pipeline == SCCP and idle_selects(ours) < idle_selects(theirs):
        return "select not folded"
    if case.pipeline == SCCP and folds_more_through_copies(case, oracle):
        return "copy not seen through"
    if "dialect is not registered" in theirs:
        return "no tf op"
    if case.pipeline.startswith(CHAINS) and sorted_controls(ours) == sorted_controls(theirs):
        return "order of controls"
    if case.pipeline == "tf-device-cluster-formation":
        return cluster_departure(case, oracle)
    return None


def computations(text: str) -> list[str]:
    """Returns the kind of each op but the constants and their copies."""
    kinds = re.findall(r'\b(?:tf|tf_executor|tf_device|stablehlo)\.\w+(?=["( ])', text)
    return [kind for kind in kinds if kind not in ("tf.Const", "tf.Identity", "stablehlo.constant")]


def idle_selects(text: str) -> int:
    """Counts the selects between two values that the op before them tests for equality."""
    test = r"(%\S+) = arith\.cmpi (?:eq|ne), (%\S+), (%\S+) .*\n"
    return len(re.findall(test + r".*arith\.select \1, (?:\2, \3|\3, \2) ", text))


def folds_more_through_copies(case: Comparison, oracle: Oracle) -> bool:
    """Returns whether Settle only went further, by knowing that `x & x` and `x | x` are `x`.

    MLIR's canonicalizer knows that too, so it must bring both results to the same program.
    """
    results = case.ours.text, case.theirs.text
    ours, theirs = (len(re.findall(r"arith\.(?!constant)", text)) for text in results)
    if ours >= theirs or not re.search(r"arith\.(andi|ori) (%\S+), \2 ", case.source):
        return False
    first, second = (oracle.run("canonicalize,sccp,canonicalize", text) for text in results)
    return first.status == "ok" and first == second


def without_controls(text: str) -> str:
    return re.sub(r"(?<=tf_executor\.island)\([^)]*\)", "", text)


def sorted_controls(text: str) -> str:
    """Sorts what the end of each chain waits for."""
    sink = re.compile(r'(?<=island\()[^)]*(?=\) wraps "tf.Identity")')
    return sink.sub(lambda found: ", ".join(sorted(found[0].split(", "))), text)


def cluster_departure(case: Comparison, oracle: Oracle) -> str | None:
    if reorders_effects(case.ours.text):
        return None
    if "op requires attribute 'device'" in case.theirs.text:
        return "launch in a cluster"
    if groups(case.ours.text) and groups(case.ours.text) == groups(case.theirs.text):
        return "order of launches"
    # A later merge may happen to undo the harm of one that Settle refused, so try each prefix.
    lines = case.source.splitlines()
    for count in reversed(range(len(lines))):
        unplaced = [re.sub(r'device = "[^"]*", ', "", line) for line in lines[count:]]
        text = oracle.run(case.pipeline, "\n".join(lines[:count] + unplaced)).text
        if "does not dominate" in text:
            return "cycle"
        if reorders_effects(text):
            return "effects reordered"
    return None


def reorders_effects(text: str) -> bool:
    """Returns whether two numbered ops whose effects interfere are out of order."""
    pattern = r'"tf\.(Read|Assign|InHouse)\w+"\((%\w+).*_step = (\d+)'
    seen = [(kind, handle, int(step)) for kind, handle, step in re.findall(pattern, text)]
    return any(
        "InHouse" in (kind, later_kind) or (handle == other and "Assign" in (kind, later_kind))
        for place, (kind, handle, step) in enumerate(seen)
        for later_kind, other, later_step in seen[place:]
        if step > later_step
    )


def groups(text: str) -> list[list[str]]:
    """Returns the numbers of the ops in each launch, whatever the order of the launches."""
    bodies = re.findall(r'"tf_device\.launch"(.*?)tf_device\.return', text, re.DOTALL)
    return sorted(filter(None, (re.findall(r"_step = (\d+)", body) for body in bodies)))

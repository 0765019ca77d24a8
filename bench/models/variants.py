"""Makes copies of a SavedModel that differ only in their device requests."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tensorflow.core.protobuf import saved_model_pb2

CALLS = {"PartitionedCall", "StatefulPartitionedCall"}
PLUMBING = {"Const", "Identity", "NoOp", "ReadVariableOp", *CALLS}
RESOURCES = {"VarHandleOp", "HashTableV2"}
DEVICES = ["GPU:0", "CPU:1", "CPU:7"]


def read(model: Path) -> Any:
    return saved_model_pb2.SavedModel.FromString((model / "saved_model.pb").read_bytes())


def write(saved: Any, original: Path, copy: Path) -> Path:
    skipped = shutil.ignore_patterns("fingerprint.pb")
    shutil.copytree(original, copy, ignore=skipped, dirs_exist_ok=True)
    (copy / "saved_model.pb").write_bytes(saved.SerializeToString(deterministic=True))
    return copy


def without_requests(model: Path, folder: Path) -> Path:
    """Returns a copy that asks for no device. If it cannot run, no edit of requests helps."""
    saved = read(model)
    for meta in saved.meta_graphs:
        graph = meta.graph_def
        for body in [graph.node, *(function.node_def for function in graph.library.function)]:
            for node in body:
                node.ClearField("device")
    return write(saved, model, folder / f"{model.name}-plain")


def producer(meta: Any, tensor: str) -> Any:
    return next(node for node in meta.graph_def.node if node.name == tensor.split(":")[0])


def serving_node(meta: Any) -> Any:
    """Returns the node of the main graph that gives the default signature's first output."""
    outputs = meta.signature_def["serving_default"].outputs
    return producer(meta, outputs[min(outputs)].name)


def nodes_within(meta: Any, call: Any) -> list[Any]:
    """Returns the nodes of all functions that a node reaches, the outermost first."""
    library = {each.signature.name: each for each in meta.graph_def.library.function}
    nodes = [call]
    for node in nodes:
        for _, value in sorted(node.attr.items()):
            if value.func.name in library:
                nodes += library.pop(value.func.name).node_def
    return nodes[1:]


def sites(meta: Any) -> dict[str, list[Any]]:
    """Returns the sets of nodes on which a request is tried, by name."""
    top = serving_node(meta)
    inputs = [producer(meta, tensor.lstrip("^")) for tensor in top.input]
    resources = [node for node in inputs if node.op in RESOURCES]
    within = nodes_within(meta, top)
    candidates = {
        "top": [top],
        "resource": resources[-1:],
        "inner_call": [node for node in within if node.op in CALLS][-1:],
        "inner_op": [node for node in within if node.op not in PLUMBING][-1:],
        "all_inner": within,
    }
    return {kind: nodes for kind, nodes in candidates.items() if nodes}


def with_requests(model: Path, folder: Path, turn: int, *, every: bool) -> Iterator[Path]:
    """Yields a copy for each site and device. Unless `every` is set, sites take devices in turn."""
    for number, kind in enumerate(sites(read(model).meta_graphs[-1])):
        for device in DEVICES if every else [DEVICES[(turn + number) % len(DEVICES)]]:
            saved = read(model)
            for node in sites(saved.meta_graphs[-1])[kind]:
                node.device = f"/device:{device}"
            name = f"{model.name}-{kind}-{device.replace(':', '').lower()}"
            yield write(saved, model, folder / name)

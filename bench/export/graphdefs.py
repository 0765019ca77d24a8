"""Reads GraphDefs with TensorFlow, and runs them in a Session."""

from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from google.protobuf import message, text_format
from tensorflow.core.framework.graph_pb2 import GraphDef
from tensorflow.core.protobuf.meta_graph_pb2 import MetaGraphDef
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

Message = Any
Results = dict[str, Any]

MOST_NODES = 3000
MOST_INLINED = 20_000
MOST_FETCHES = 8
TIMEOUT_MS = 3000
# These would wait for another process, or touch files.
NOT_RUN = ("Save", "Merge", "Write", "Queue", "Recv", "Send", "Collective", "Nccl", "PyFunc")


def parse(path: Path, into: Message) -> Message:
    if path.suffix == ".pbtxt":
        return text_format.Parse(path.read_text(encoding="utf-8-sig"), into)
    into.ParseFromString(path.read_bytes())
    return into


def meta_graph(model: Path) -> Message:
    """Returns the meta graph that Settle reads by default. A GraphDef gets an empty one."""
    if model.stem == "saved_model":
        graphs = parse(model, SavedModel()).meta_graphs
        return next((g for g in graphs if list(g.meta_info_def.tags) == ["serve"]), graphs[0])
    if ".meta" in model.suffixes:
        return parse(model, MetaGraphDef())
    return MetaGraphDef(graph_def=parse(model, GraphDef()))


def extract_graph(model: Path, out: Path) -> bool:
    """Writes the model's own GraphDef, and returns whether TensorFlow could read it."""
    try:
        out.write_bytes(meta_graph(model).graph_def.SerializeToString())
    except (message.DecodeError, text_format.ParseError, UnicodeDecodeError):
        return False
    return True


def is_too_large_to_inline(graph_file: Path) -> bool:
    """Returns whether calls recurse or multiply, so that TensorFlow would run out of memory."""
    callees: dict[str, list[str]] = {}
    for function in parse(graph_file, GraphDef()).library.function:
        values = [value for node in function.node_def for value in node.attr.values()]
        named = [f.name for value in values for f in (value.func, *value.list.func) if f.name]
        callees[function.signature.name] = named + [node.op for node in function.node_def]
    sizes: dict[str, int] = {}
    try:
        for name in TopologicalSorter(callees).static_order():
            sizes[name] = 1 + sum(sizes[callee] for callee in callees.get(name, ()))
    except CycleError:
        return True
    return max(sizes.values(), default=0) > MOST_INLINED


def without_function_devices(path: Path) -> Path:
    """Removes the devices of functions' arguments and results, which TensorFlow drops."""
    graph = parse(path, GraphDef())
    for function in graph.library.function:
        function.attr.pop("_result_devices", None)
        for attributes in function.arg_attr.values():
            attributes.attr.pop("_device", None)
    path.write_bytes(graph.SerializeToString())
    return path


def sample(tensor: Any) -> Any:
    shape = [2 if size is None else size for size in tensor.shape] if tensor.shape.rank else []
    if tensor.dtype == tf.string:
        return np.full(shape, b"", dtype=object)
    return np.random.default_rng(0).random(shape).astype(tensor.dtype.as_numpy_dtype)


def is_plain(tensor: Any) -> bool:
    return tensor.dtype.base_dtype not in (tf.resource, tf.variant)


def touches_outside(graph: Any) -> set[Any]:
    """Returns the ops that are not run, with all that depends on them."""
    found = {
        op
        for op in graph.get_operations()
        if op.type not in ("Merge", "RefMerge") and any(word in op.type for word in NOT_RUN)
    }
    for op in graph.get_operations():
        if found.intersection([*op.control_inputs, *(tensor.op for tensor in op.inputs)]):
            found.add(op)
    return found


def fetches(graph: Any, meta: Message) -> list[str]:
    """Returns the outputs of the signatures, or else tensors that nothing consumes."""
    signatures = [s for name, s in sorted(meta.signature_def.items()) if not name.startswith("__")]
    names = [info.name for s in signatures for _, info in sorted(s.outputs.items()) if info.name]
    if not signatures:
        outputs = [tensor for op in graph.get_operations() for tensor in op.outputs]
        names = [tensor.name for tensor in outputs if is_plain(tensor) and not tensor.consumers()]
    avoided = {op.name for op in touches_outside(graph)}
    return [name for name in names if name.partition(":")[0] not in avoided][:MOST_FETCHES]


def initialize(session: Any, model: Path, meta: Message) -> None:
    """Restores the variables from the original's checkpoint, or else runs their initializers."""
    checkpoint = model.parent / "variables/variables"
    if meta.HasField("saver_def") and checkpoint.with_suffix(".index").exists():
        saver = meta.saver_def
        session.run(saver.restore_op_name, {saver.filename_tensor_name: str(checkpoint)})
    else:
        for op in session.graph.get_operations():
            if op.name == "init":
                session.run(op)
    init = meta.signature_def.get("__saved_model_init_op")
    for info in init.outputs.values() if init else ():
        session.run(info.name)


def compute(graph_file: Path, model: Path) -> Results:
    """Runs a GraphDef on fixed inputs, with the variables of `model`. Failures are left out."""
    graph_def, meta = parse(graph_file, GraphDef()), meta_graph(model)
    results: Results = {}
    if len(graph_def.node) > MOST_NODES or is_too_large_to_inline(graph_file):
        return results
    config = tf.compat.v1.ConfigProto(allow_soft_placement=True, operation_timeout_in_ms=TIMEOUT_MS)
    failures = (tf.errors.OpError, ValueError, TypeError, KeyError)
    try:
        with tf.Graph().as_default() as graph, tf.compat.v1.Session(config=config) as session:
            tf.import_graph_def(graph_def, name="")
            inputs = [op.outputs[0] for op in graph.get_operations() if op.type == "Placeholder"]
            feeds = {tensor: sample(tensor) for tensor in inputs if is_plain(tensor)}
            initialize(session, model, meta)
            for name in fetches(graph, meta):
                try:
                    results[name] = session.run(name, feeds)
                except failures:
                    continue
    except failures:
        return {}
    return results


def same_results(left: Results, right: Results) -> bool:
    def same(one: Any, other: Any) -> bool:
        one, other = np.asarray(one), np.asarray(other)
        return bool(np.array_equal(one, other, equal_nan=one.dtype.kind in "fc"))

    return left.keys() == right.keys() and all(same(left[name], right[name]) for name in left)

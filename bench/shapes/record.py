"""Runs SavedModels in TensorFlow, and records the shape of each tensor that a request computes.

Usage: record.py OUT MODEL...

For each model it writes OUT/NAME.pb, its graph, and OUT/NAME.tsv, which RecordedShapesTest
compares with what Settle infers. A row is a function, a tensor and a shape that the tensor had.
The function is "main" for the main graph, and "input" for a tensor that was fed.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry
from tensorflow.python.saved_model.loader_impl import SavedModelLoader

# What stands in for an unknown first dimension, and for any other.
BATCH = 7
LENGTH = 11

HANDLES = (tf.resource.as_datatype_enum, tf.variant.as_datatype_enum)


def outputs(node: Any) -> Iterator[tuple[str, int]]:
    """Yields how a function refers to each output of a node, and the output's type."""
    definition = op_def_registry.get(node.op)
    if definition is None:
        return
    values = {attr.name: attr.default_value for attr in definition.attr} | dict(node.attr)
    for argument in definition.output_arg:
        if argument.type_list_attr:
            types = list(values[argument.type_list_attr].list.type)
        else:
            dtype = values[argument.type_attr].type if argument.type_attr else argument.type
            types = [dtype] * (values[argument.number_attr].i if argument.number_attr else 1)
        for index, dtype in enumerate(types):
            yield f"{node.name}:{argument.name}:{index}", dtype


def instrument(function: Any, log: Path) -> None:
    """Makes a function append the shape of each of its tensors to the log."""
    function.attr.pop("_XlaMustCompile", None)
    function.signature.is_stateful = True
    for node in list(function.node_def):
        node.attr.pop("_XlaMustCompile", None)
        for index, (reference, dtype) in enumerate(outputs(node)):
            if dtype in HANDLES:
                continue
            name = f"record_{len(function.node_def)}"
            shape = function.node_def.add(name=f"{name}_shape", op="Shape", input=[reference])
            shape.attr["T"].type = dtype
            row = function.node_def.add(name=f"{name}_row", op="StringFormat")
            row.input.append(f"{shape.name}:output:0")
            row.attr["T"].list.type.append(tf.int32.as_datatype_enum)
            row.attr["template"].s = f"{function.signature.name}\t{node.name}:{index}\t%s".encode()
            row.attr["summarize"].i = -1
            write = function.node_def.add(name=name, op="PrintV2", input=[f"{row.name}:output:0"])
            write.attr["output_stream"].s = f"file://{log}".encode()
            function.control_ret[name] = name
            function.signature.control_output.append(name)


def example(tensor: Any) -> Any:
    """Returns an input that fits a signature's tensor."""
    sizes = [dimension.size for dimension in tensor.tensor_shape.dim]
    shape = [size if size >= 0 else (LENGTH if axis else BATCH) for axis, size in enumerate(sizes)]
    dtype = tf.as_dtype(tensor.dtype)
    return np.full(shape, b"a b") if dtype == tf.string else np.ones(shape, dtype.as_numpy_dtype)


def row(function: str, tensor: str, shape: Any) -> str:
    return f"{function}\t{tensor}\t[{' '.join(str(size) for size in shape)}]"


def record(model: Path, out: Path, log: Path) -> None:
    loader = SavedModelLoader(str(model))
    meta = loader.get_meta_graph_def_from_tags(["serve"])
    graph = meta.graph_def.SerializeToString(deterministic=True)
    for function in meta.graph_def.library.function:
        instrument(function, log)
    for node in meta.graph_def.node:
        node.attr.pop("_XlaMustCompile", None)
    config = tf.compat.v1.ConfigProto(allow_soft_placement=True)
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = tf.compat.v1.OptimizerOptions.L0
    with tf.Graph().as_default(), tf.compat.v1.Session(config=config) as session:
        loader.load(session, ["serve"], clear_devices=True)
        signature = meta.signature_def["serving_default"]
        feeds = {tensor.name: example(tensor) for tensor in signature.inputs.values()}
        log.write_text("")
        results = session.run({t.name: t.name for t in signature.outputs.values()}, feeds)
    rows = {row("input", name, value.shape) for name, value in feeds.items()}
    rows |= {row("main", name, np.shape(value)) for name, value in results.items()}
    rows |= set(log.read_text().splitlines())
    (out / f"{model.name}.pb").write_bytes(graph)
    (out / f"{model.name}.tsv").write_text("".join(f"{line}\n" for line in sorted(rows)))


def main() -> None:
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    for model in map(Path, sys.argv[2:]):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                record(model, out, Path(scratch) / "log")
            except (tf.errors.OpError, RuntimeError, ValueError) as failure:
                print(f"{model.name} does not run: {str(failure)[:300]}", file=sys.stderr)


if __name__ == "__main__":
    main()

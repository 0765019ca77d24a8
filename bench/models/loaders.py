"""Loads a SavedModel in real TensorFlow and runs its signatures, remembering each outcome."""

import hashlib
import pickle
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
import variants
from tensorflow.python.eager import context
from zoo import CPUS

v1 = tf.compat.v1
UNKNOWN_DIMENSION = 3
VARIABLE_DEVICES = tf.saved_model.experimental.VariablePolicy.SAVE_VARIABLE_DEVICES


class Loader(Enum):
    """A way to load a model. Every option that it does not name has its default."""

    SESSION = auto()
    SOFT_SESSION = auto()
    TRACED_SESSION = auto()
    LOAD = auto()
    TRACED_LOAD_WITH_DEVICES = auto()


@dataclass(frozen=True)
class Placed:
    """A node as TensorFlow had it."""

    name: str
    device: str
    kernel: str


@dataclass
class Outcome:
    """What the signatures gave and, if traced, where the default one's nodes were."""

    error: str = ""
    outputs: list[Any] = field(default_factory=list)
    ops: list[Placed] = field(default_factory=list)
    variables: list[Placed] = field(default_factory=list)

    def computes(self, reference: "Outcome") -> bool:
        """Allows for rounding, as ops on different devices are not fused."""
        if self.error or not self.outputs or len(self.outputs) != len(reference.outputs):
            return False
        pairs = zip(self.outputs, reference.outputs, strict=True)
        return all(a.shape == b.shape and np.allclose(a, b, atol=1e-5) for a, b in pairs)


def example(tensor: Any) -> Any:
    shape = [UNKNOWN_DIMENSION if each.size < 0 else each.size for each in tensor.tensor_shape.dim]
    dtype, random = tf.as_dtype(tensor.dtype), np.random.default_rng(0)
    if dtype == tf.string:
        return random.choice(["red", "green", "blue"], shape).astype(object)
    values = random.integers(1, 5, shape) if dtype.is_integer else random.random(shape)
    return values.astype(dtype.as_numpy_dtype)


def signatures(meta: Any) -> list[tuple[str, Any]]:
    return [(name, each) for name, each in sorted(meta.signature_def.items()) if each.inputs]


def in_session(model: Path, meta: Any, loader: Loader) -> Outcome:
    outcome = Outcome()
    is_soft = loader is Loader.SOFT_SESSION
    config = v1.ConfigProto(device_count={"CPU": CPUS}, allow_soft_placement=is_soft)
    with v1.Session(graph=tf.Graph(), config=config) as session:
        v1.saved_model.load(session, list(meta.meta_info_def.tags), str(model))
        for name, signature in signatures(meta):
            feeds = {tensor.name: example(tensor) for tensor in signature.inputs.values()}
            fetches = [tensor.name for _, tensor in sorted(signature.outputs.items())]
            options, trace = v1.RunOptions(), v1.RunMetadata()
            if loader is Loader.TRACED_SESSION and name == "serving_default":
                options.trace_level = v1.RunOptions.SOFTWARE_TRACE
            outcome.outputs += session.run(fetches, feeds, options, trace)
            for device in trace.step_stats.dev_stats:
                for node in device.node_stats:
                    # A label reads "name = Kernel(inputs)".
                    kernel = node.timeline_label.partition(" = ")[2].partition("(")[0]
                    outcome.ops.append(Placed(node.node_name, device.device, kernel))
    outcome.variables = [op for op in outcome.ops if op.kernel == "VarHandleOp"]
    return outcome


def in_python(model: Path, meta: Any, loader: Loader) -> Outcome:
    outcome = Outcome()
    is_traced = loader is Loader.TRACED_LOAD_WITH_DEVICES
    policy = VARIABLE_DEVICES if is_traced else None
    options = tf.saved_model.LoadOptions(experimental_variable_policy=policy)
    loaded = tf.saved_model.load(str(model), list(meta.meta_info_def.tags), options)
    for name, signature in signatures(meta):
        inputs = {key: tf.constant(example(tensor)) for key, tensor in signature.inputs.items()}
        function = loaded.signatures[name]
        with context.collect_graphs() as graphs:
            outcome.outputs += [each.numpy() for _, each in sorted(function(**inputs).items())]
        if is_traced and name == "serving_default":
            outcome.ops = [
                Placed(node.name, node.device, node.op) for graph in graphs for node in graph.node
            ]
            outcome.variables = captured_variables(meta, function)
    return outcome


def captured_variables(meta: Any, function: Any) -> list[Placed]:
    """Returns the device of each variable of a signature, under its name in the main graph."""
    # The main graph passes a signature its arguments, and then what it captures.
    tensors = variants.serving_node(meta).input[len(meta.signature_def["serving_default"].inputs) :]
    return [
        Placed(tensor, handle.device, "VarHandleOp")
        for tensor, handle in zip(tensors, function.captured_inputs, strict=True)
        if variants.producer(meta, tensor).op == "VarHandleOp"
    ]


def digest(model: Path) -> str:
    content = hashlib.sha256(tf.__version__.encode())
    for file in [model / "saved_model.pb", *sorted(model.glob("*/*"))]:
        content.update(file.read_bytes())
    return content.hexdigest()


def run(model: Path, loader: Loader, cache: Path, meta_graph: int = -1) -> Outcome:
    """Runs every signature of one meta graph, unless a model of the same content has been run."""
    entry = cache / f"{digest(model)}-{loader.name}{meta_graph}.pickle"
    if not entry.exists():
        meta = variants.read(model).meta_graphs[meta_graph]
        is_python = loader in {Loader.LOAD, Loader.TRACED_LOAD_WITH_DEVICES}
        try:
            outcome = (in_python if is_python else in_session)(model, meta, loader)
        except (tf.errors.OpError, ValueError, RuntimeError) as failure:
            outcome = Outcome(error=f"{type(failure).__name__}: {failure}")
        entry.write_bytes(pickle.dumps(outcome))
    remembered: Outcome = pickle.loads(entry.read_bytes())
    return remembered

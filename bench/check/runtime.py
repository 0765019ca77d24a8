"""Makes and runs models in real TensorFlow, on CPU devices and with soft placement off."""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from google.protobuf import text_format
from tensorflow.core.protobuf import saved_model_pb2

CPUS = 3
VARIABLE_DEVICES = tf.saved_model.experimental.VariablePolicy.SAVE_VARIABLE_DEVICES
v1 = tf.compat.v1
tf.config.set_logical_device_configuration(
    tf.config.list_physical_devices("CPU")[0], [tf.config.LogicalDeviceConfiguration()] * CPUS
)

WRAPPERS: dict[str, Callable[[Any, Any], Any]] = {
    "direct": lambda f, x: f(x),
    "nested": lambda f, x: tf.function(lambda y: f(y) + 0.0)(x),
    "branch": lambda f, x: tf.cond(x > 0.0, lambda: f(x), lambda: x),
    "loop": lambda f, x: tf.while_loop(lambda y: y < 9.0, lambda y: [f(y)], [x])[0],
}


def call_graph(wrapper: str, home: str, caller: str, inner: str, *, compiled: bool) -> Any:
    """Returns a graph whose `result` multiplies by a variable, in a function."""
    with tf.Graph().as_default() as graph:
        with tf.device(home):
            factor = tf.Variable(2.0)

        def scale(x: Any) -> Any:
            with tf.device(inner):
                return x * factor

        with tf.device(caller):
            result = WRAPPERS[wrapper](tf.function(scale, jit_compile=compiled), tf.constant(1.0))
        tf.identity(result, name="result")
        v1.global_variables_initializer()
    return graph.as_graph_def()


def write_call_graphs(folder: Path) -> Iterator[Path]:
    """Writes each mix of a wrapper and the devices of a variable, a call and the ops within."""
    requests = ["", "/cpu:1"], ["", "/cpu:1", "/cpu:2"], ["", "/cpu:2", "/gpu:0"]
    mixes = itertools.product(WRAPPERS, *requests, [True, False])
    for number, (wrapper, home, caller, inner, compiled) in enumerate(mixes):
        path = folder / f"{wrapper}-{number}.pbtxt"
        path.write_text(str(call_graph(wrapper, home, caller, inner, compiled=compiled)))
        yield path


def session(*, soft: bool) -> Any:
    config = v1.ConfigProto(device_count={"CPU": CPUS}, allow_soft_placement=soft)
    return v1.Session(graph=tf.Graph(), config=config)


def runs(path: Path) -> bool:
    """Returns whether a default Session computes the `result` of a text graph."""
    graph = text_format.Parse(path.read_text(), v1.GraphDef())
    feeds = {"x:0": 1.0} if any(node.name == "x" for node in graph.node) else {}
    with session(soft=False) as run:
        try:
            tf.import_graph_def(graph, name="")
            run.run("init")
            run.run("result:0", feeds)
        except (tf.errors.OpError, ValueError):
            return False
    return True


def write_pinned_model(folder: Path) -> Path:
    """Writes a SavedModel with an asset, whose functions and object graph ask for a GPU."""
    vocabulary = folder / "vocabulary.txt"
    vocabulary.write_text("5\n7\n")
    module = tf.Module()
    line, number = tf.lookup.TextFileIndex.WHOLE_LINE, tf.lookup.TextFileIndex.LINE_NUMBER
    entries = tf.lookup.TextFileInitializer(str(vocabulary), tf.int64, number, tf.int64, line)
    module.table = tf.lookup.StaticHashTable(entries, -1)
    with tf.device("/cpu:1"):
        module.weights = tf.Variable([2.0, 3.0])
    scale = tf.function(lambda x: x * module.weights, jit_compile=True)

    def serve(x: Any) -> Any:
        offset = tf.cast(module.table.lookup(tf.constant([0, 1], tf.int64)), tf.float32)
        with tf.device("/cpu:1"):
            return scale(x) + offset

    module.serve = tf.function(serve, input_signature=[tf.TensorSpec([2])])
    model = folder / "pinned"
    options = tf.saved_model.SaveOptions(experimental_variable_policy=VARIABLE_DEVICES)
    tf.saved_model.save(module, str(model), module.serve, options)
    # Without a GPU no variable can be made on one, so the requests are changed afterwards.
    file = model / "saved_model.pb"
    file.write_bytes(file.read_bytes().replace(b"device:CPU:1", b"device:GPU:1"))
    return model


def outputs(model: Path, *, soft: bool) -> list[Any]:
    """Returns what each signature gives for ones, in a Session and in `tf.saved_model.load`."""
    saved = saved_model_pb2.SavedModel.FromString((model / "saved_model.pb").read_bytes())
    meta = saved.meta_graphs[0]
    tags = list(meta.meta_info_def.tags)
    signatures = {name: each for name, each in sorted(meta.signature_def.items()) if each.inputs}
    results = []
    with session(soft=soft) as run:
        v1.saved_model.load(run, tags, str(model))
        for signature in signatures.values():
            feeds = {tensor.name: ones(tensor) for tensor in signature.inputs.values()}
            results += run.run([each.name for _, each in sorted(signature.outputs.items())], feeds)
    tf.config.set_soft_device_placement(soft)
    for policy in [None, VARIABLE_DEVICES]:
        options = tf.saved_model.LoadOptions(experimental_variable_policy=policy)
        loaded = tf.saved_model.load(str(model), tags, options)
        for name, signature in signatures.items():
            inputs = {key: tf.constant(ones(tensor)) for key, tensor in signature.inputs.items()}
            results += [each for _, each in sorted(loaded.signatures[name](**inputs).items())]
    return results


def ones(tensor: Any) -> Any:
    shape = [max(dimension.size, 1) for dimension in tensor.tensor_shape.dim]
    return np.ones(shape, tf.as_dtype(tensor.dtype).as_numpy_dtype)


def computes_the_same(original: Path, fixed: Path) -> bool:
    """Returns whether a fixed model needs no soft placement to give what the original did."""
    before, after = outputs(original, soft=True), outputs(fixed, soft=False)
    return bool(before) and all(np.array_equal(*pair) for pair in zip(before, after, strict=True))

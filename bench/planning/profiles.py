"""Records the profiles that the tests of `--profile` read, with the real TensorFlow.

    ~/.cache/settle-oracle/tf/bin/python bench/planning/profiles.py src/test/resources/profiles

Each model gets a folder with its graph, the `RunMetadata` of a session, and a trace of three
steps of the loaded signature.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

# Lets auto-clustering, where it is turned on, take ops on a CPU.
os.environ["TF_XLA_FLAGS"] = "--tf_xla_cpu_global_jit"

import numpy as np
import tensorflow as tf
from tensorflow.tsl.profiler.protobuf import xplane_pb2

SIZE = 256
STEPS = 3
Step = Callable[[tf.Tensor], tf.Tensor]


def calls(w: tf.Variable, b: tf.Variable) -> Step:
    """Inlined and kept calls, each made twice, and ops that Grappler fuses, folds or rewrites."""
    layer = tf.function(lambda x: tf.nn.relu(tf.nn.bias_add(tf.matmul(x, w), b)))
    kept = tf.function(
        lambda x: tf.sin(tf.matmul(x, w)), experimental_attributes={"_noinline": True}
    )

    def step(x: tf.Tensor) -> tf.Tensor:
        y = kept(kept(layer(layer(x))))
        folded = tf.matmul(tf.ones([SIZE, SIZE]), tf.ones([SIZE, SIZE]), name="folded")
        twins = [tf.matmul(y, folded, name=name) for name in ("twin", "other_twin")]
        return tf.matmul(tf.transpose(tf.maximum(*twins)), y, name="of_transpose")

    return step


def flow(w: tf.Variable, _: tf.Variable) -> Step:
    """A loop of five trips that only its data limits, and a branch that is not taken."""

    def step(x: tf.Tensor) -> tf.Tensor:
        trips = 5 * tf.cast(tf.reduce_max(x), tf.int32)
        _, y = tf.while_loop(lambda i, _: i < trips, lambda i, y: (i + 1, tf.tanh(y @ w)), (0, x))
        return tf.cond(trips > 0, lambda: tf.matmul(y, w), lambda: tf.matmul(x, w))

    return step


def compiled(w: tf.Variable, _: tf.Variable) -> Step:
    """Two calls that XLA compiles."""
    layer = tf.function(lambda x: tf.tanh(tf.matmul(tf.sin(x), w)), jit_compile=True)
    return lambda x: tf.matmul(layer(layer(x)), w)


def clustered(w: tf.Variable, _: tf.Variable) -> Step:
    """Ops for auto-clustering to gather."""
    return lambda x: tf.cos(tf.matmul(tf.tanh(tf.matmul(tf.sin(x), w)), w))


def record_trace(model: Path, scratch: Path) -> bytes:
    loaded = tf.saved_model.load(str(model))
    x = tf.ones([SIZE, SIZE])
    for _ in range(STEPS):
        loaded.signatures["serving_default"](x=x)
    with tf.profiler.experimental.Profile(str(scratch)):
        for _ in range(STEPS):
            loaded.signatures["serving_default"](x=x)
    space = xplane_pb2.XSpace.FromString(next(scratch.rglob("*.xplane.pb")).read_bytes())
    del space.hostnames[:]
    return bytes(space.SerializeToString())


def record_session(model: Path, clusters: bool) -> bytes:
    v1 = tf.compat.v1
    config = v1.ConfigProto()
    config.graph_options.optimizer_options.global_jit_level = 1 if clusters else 0
    with tf.Graph().as_default(), v1.Session(config=config) as session:
        signature = v1.saved_model.load(session, ["serve"], str(model)).signature_def[
            "serving_default"
        ]
        fetch = signature.outputs["output_0"].name
        feed = {signature.inputs["x"].name: np.ones([SIZE, SIZE])}
        metadata = v1.RunMetadata()
        for _ in range(STEPS):
            session.run(fetch, feed)
        session.run(fetch, feed, v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE), metadata)
    return bytes(metadata.SerializeToString())


def record(make: Callable[[tf.Variable, tf.Variable], Step], folder: Path, scratch: Path) -> None:
    module = tf.Module()
    module.w = tf.Variable(tf.ones([SIZE, SIZE]) / SIZE, name="w")
    module.b = tf.Variable(tf.zeros([SIZE]), name="b")
    spec = tf.TensorSpec([None, SIZE], name="x")
    module.step = tf.function(make(module.w, module.b), input_signature=[spec], autograph=False)
    model = scratch / "model"
    tf.saved_model.save(module, str(model), signatures=module.step)
    tf.config.optimizer.set_jit(make is clustered)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(model / "saved_model.pb", folder)
    (folder / "host.xplane.pb").write_bytes(record_trace(model, scratch / "logs"))
    (folder / "session.pb").write_bytes(record_session(model, make is clustered))


def main() -> None:
    for make in (calls, flow, compiled, clustered):
        with tempfile.TemporaryDirectory() as scratch:
            record(make, Path(sys.argv[1]) / make.__name__, Path(scratch))


if __name__ == "__main__":
    main()

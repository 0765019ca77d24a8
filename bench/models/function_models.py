"""Small models that are written with `tf.function`, or built as graphs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import tensorflow as tf

v1 = tf.compat.v1
ROWS = tf.TensorSpec([None, 4], name="x")
WORDS = tf.TensorSpec([None], tf.string, name="words")
VARIABLE_DEVICES = tf.saved_model.experimental.VariablePolicy.SAVE_VARIABLE_DEVICES


def weights(device: str = "") -> Any:
    with tf.device(device):
        return tf.Variable(tf.random.normal([4, 4]))


def save(folder: Path, state: Any, spec: Any = ROWS, **signatures: Callable[[Any], Any]) -> None:
    """Saves functions of one input as signatures, with the devices of the variables."""
    module = tf.Module()
    module.state = state
    traced = {name: tf.function(f, input_signature=[spec]) for name, f in signatures.items()}
    module.functions = traced
    options = tf.saved_model.SaveOptions(experimental_variable_policy=VARIABLE_DEVICES)
    tf.saved_model.save(module, str(folder), traced, options)


def on(device: str, body: Callable[[Any], Any], *, compiled: bool = False) -> Any:
    """Returns a function whose ops ask for a device."""

    def placed(x: Any) -> Any:
        with tf.device(device):
            return body(x)

    return tf.function(placed, jit_compile=compiled or None)


def signatures(folder: Path) -> None:
    first, second = weights(), weights()
    save(
        folder,
        [first, second],
        serving_default=lambda x: tf.tanh(x @ first) @ second,
        encode=lambda x: tf.tanh(x @ first),
        rank=lambda x: tf.math.top_k(x @ second, 2).indices,
    )


def training(folder: Path) -> None:
    w, steps = weights(), tf.Variable(0, dtype=tf.int32)

    def train(x: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(x @ w))
        w.assign_sub(0.1 * tape.gradient(loss, w))
        return {"loss": loss, "steps": steps.assign_add(1)}

    save(folder, [w, steps], serving_default=lambda x: x @ w, train=train)


def control_flow(folder: Path) -> None:
    w = weights()

    def step(i: Any, x: Any) -> Any:
        return i + 1, tf.cond(i % 2 == 0, lambda: tf.tanh(x @ w), lambda: tf.sin(x))

    save(folder, w, serving_default=lambda x: tf.while_loop(lambda i, _: i < 3, step, [0, x])[1])


def pipeline(folder: Path) -> None:
    first, second = weights("CPU:1"), weights("CPU:2")
    stages = on("CPU:1", lambda x: tf.tanh(x @ first)), on("CPU:2", lambda x: x @ second)
    save(folder, [first, second], serving_default=lambda x: stages[1](stages[0](x)))


def nested(device: str) -> Callable[[Path], None]:
    """Asks for a device on a call that is itself within a call."""

    def build(folder: Path) -> None:
        w = weights()
        inner = tf.function(lambda x: tf.tanh(x @ w))
        save(folder, w, serving_default=on("", lambda x: on(device, inner)(x) + 1.0))

    return build


def compiled(home: str) -> Callable[[Path], None]:
    """Passes a variable on `home` to a compiled call, five calls deep."""

    def build(folder: Path) -> None:
        w = weights(home)
        call = on("", lambda x: tf.tanh(x @ w), compiled=True)
        for _ in range(5):
            call = on("", call)
        save(folder, w, serving_default=call)

    return build


def compiled_strings(folder: Path) -> None:
    body = on("", lambda x: tf.strings.length(tf.strings.as_string(x)), compiled=True)
    save(folder, [], serving_default=body)


def compiled_spare(folder: Path) -> None:
    """No signature calls the function that XLA cannot compile."""
    w = weights()
    spare = tf.function(lambda x: tf.strings.as_string(x), input_signature=[ROWS], jit_compile=True)
    save(folder, [w, spare], serving_default=lambda x: x @ w)


def lookup(*, is_compiled: bool) -> Callable[[Path], None]:
    def build(folder: Path) -> None:
        entries = tf.lookup.KeyValueTensorInitializer(["red", "green"], [1, 2])
        table, w = tf.lookup.StaticHashTable(entries, 0), weights()
        body = on("", lambda words: tf.gather(w, table.lookup(words)), compiled=is_compiled)
        save(folder, [table, w], WORDS, serving_default=body)

    return build


def dataset(folder: Path) -> None:
    w = weights()

    def total(x: Any) -> Any:
        rows = tf.data.Dataset.from_tensor_slices(x @ w).map(tf.square)
        return rows.reduce(tf.zeros([4]), tf.add)

    save(folder, w, serving_default=total)


def replicas(folder: Path) -> None:
    strategy = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"])
    w = weights()

    def total(x: Any) -> Any:
        return strategy.reduce("SUM", strategy.run(lambda: tf.tanh(x @ w)), axis=None)

    save(folder, w, serving_default=total)


def meta_graphs(folder: Path) -> None:
    """Writes a graph for training and then one for serving, as TensorFlow 1 did."""
    builder = v1.saved_model.Builder(str(folder))
    for tag in ["train", "serve"]:
        with tf.Graph().as_default(), v1.Session() as session:
            x = v1.placeholder(tf.float32, [None, 4], name="x")
            w = v1.get_variable("w", [4, 4])
            y = tf.tanh(x @ w) if tag == "serve" else tf.reduce_sum(x @ w)
            signature = v1.saved_model.predict_signature_def({"x": x}, {"y": y})
            served = {"serving_default": signature}
            if tag == "train":
                session.run(w.initializer)
                builder.add_meta_graph_and_variables(session, [tag], served)
            else:
                builder.add_meta_graph([tag], served)
    builder.save()


MODELS: dict[str, Callable[[Path], None]] = {
    "function-signatures": signatures,
    "function-training": training,
    "function-control_flow": control_flow,
    "function-pipeline": pipeline,
    "function-nested_present": nested("CPU:1"),
    "function-nested_absent_cpu": nested("CPU:7"),
    "function-nested_absent_gpu": nested("GPU:0"),
    "function-compiled": compiled(""),
    "function-compiled_remote_variable": compiled("CPU:1"),
    "function-compiled_strings": compiled_strings,
    "function-compiled_spare": compiled_spare,
    "function-lookup": lookup(is_compiled=False),
    "function-compiled_lookup": lookup(is_compiled=True),
    "function-dataset": dataset,
    "function-replicas": replicas,
    "graph-meta_graphs": meta_graphs,
}

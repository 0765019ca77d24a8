"""Small Keras models. Each takes the Keras to build with, so that both versions make it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf
import tf_keras

Architecture = Callable[[Any], Any]


def stack(k: Any, shape: tuple[int | None, ...], *layers: Any, dtype: str = "float32") -> Any:
    return k.Sequential([k.Input(shape, dtype=dtype), *layers])


def mlp(k: Any) -> Any:
    hidden = k.layers.Dense(16, activation="relu"), k.layers.Dropout(0.1)
    return stack(k, (8,), *hidden, k.layers.Dense(4, activation="softmax"))


def cnn(k: Any) -> Any:
    return stack(
        k,
        (12, 12, 3),
        k.layers.Rescaling(0.5),
        k.layers.Conv2D(4, 3, activation="relu"),
        k.layers.BatchNormalization(),
        k.layers.MaxPooling2D(),
        k.layers.SeparableConv2D(4, 3),
        k.layers.Flatten(),
        k.layers.Dense(2),
    )


def lstm(k: Any) -> Any:
    return stack(k, (None, 4), k.layers.LSTM(6), k.layers.Dense(2))


def masked_gru(k: Any) -> Any:
    embedding = k.layers.Embedding(20, 4, mask_zero=True)
    return stack(k, (None,), embedding, k.layers.GRU(5), dtype="int32")


def bidirectional_rnn(k: Any) -> Any:
    return stack(k, (5, 3), k.layers.Bidirectional(k.layers.SimpleRNN(4, return_sequences=True)))


def transformer(k: Any) -> Any:
    tokens = k.Input((None,), dtype="int32")
    x = k.layers.Embedding(20, 8)(tokens)
    x = k.layers.LayerNormalization()(x + k.layers.MultiHeadAttention(2, 4)(x, x))
    x = x + k.layers.Dense(8)(k.layers.Dense(16, activation="gelu")(x))
    return k.Model(tokens, k.layers.GlobalAveragePooling1D()(x))


def two_towers(k: Any) -> Any:
    user = k.Input((), dtype="int64", name="user")
    item = k.Input((6,), name="item")
    towers = [k.layers.Embedding(20, 4)(user), k.layers.Dense(4)(item)]
    joined = k.layers.Concatenate()(towers)
    return k.Model([user, item], [k.layers.Dot(1)(towers), k.layers.Dense(1)(joined)])


def text(k: Any) -> Any:
    words = k.layers.TextVectorization(vocabulary=["red", "green"], output_sequence_length=4)
    layers = words, k.layers.Embedding(8, 4), k.layers.GlobalMaxPooling1D()
    return stack(k, (1,), *layers, dtype="string")


def features(k: Any) -> Any:
    colour = k.Input((1,), dtype="string", name="colour")
    code = k.Input((1,), dtype="int64", name="code")
    size = k.Input((1,), name="size")
    columns = [
        k.layers.StringLookup(vocabulary=["red", "green"])(colour),
        k.layers.IntegerLookup(vocabulary=[1, 2, 3])(code),
        k.layers.Hashing(5)(code),
        k.layers.Discretization([0.2, 0.6])(k.layers.Normalization(mean=0.1, variance=2.0)(size)),
    ]
    embedded = k.layers.Concatenate()([k.layers.Embedding(5, 2)(each) for each in columns])
    return k.Model([colour, code, size], k.layers.Dense(1)(embedded))


def mirrored(k: Any) -> Any:
    with tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"]).scope():
        return mlp(k)


def one_device(k: Any) -> Any:
    with tf.distribute.OneDeviceStrategy("CPU:1").scope():
        return mlp(k)


ARCHITECTURES: list[Architecture] = [
    mlp,
    cnn,
    lstm,
    masked_gru,
    bidirectional_rnn,
    transformer,
    two_towers,
    text,
    features,
    mirrored,
    one_device,
]


def keras2(architecture: Architecture) -> Callable[[Path], None]:
    return lambda folder: architecture(tf_keras).save(str(folder))


def keras3(architecture: Architecture) -> Callable[[Path], None]:
    return lambda folder: architecture(keras).export(str(folder), verbose=False)


def compiled(k: Any, architecture: Architecture) -> Callable[[Path], None]:
    """Serves a model through `jit_compile`, whether or not XLA can compile it."""

    def save(folder: Path) -> None:
        module = tf.Module()
        module.model = architecture(k)
        module.weights = [getattr(each, "_value", each) for each in module.model.variables]
        spec = tf.TensorSpec(module.model.inputs[0].shape, module.model.inputs[0].dtype)
        serve = tf.function(lambda x: module.model(x), input_signature=[spec], jit_compile=True)
        tf.saved_model.save(module, str(folder), serve)

    return save


MODELS: dict[str, Callable[[Path], None]] = {
    **{f"keras2-{each.__name__}": keras2(each) for each in ARCHITECTURES},
    **{f"keras3-{each.__name__}": keras3(each) for each in ARCHITECTURES},
    "keras2-compiled_cnn": compiled(tf_keras, cnn),
    "keras2-compiled_text": compiled(tf_keras, text),
    "keras3-compiled_transformer": compiled(keras, transformer),
    "keras3-compiled_lstm": compiled(keras, lstm),
}

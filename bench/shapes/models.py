"""Saves models that use many ops and their gradients, for record.py. Usage: models.py OUT"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf
import tf_keras

Tensors = list[Any]


def arrays(x: Any) -> Tensors:
    batch = tf.shape(x)[0]
    flat = tf.reshape(x, [batch, -1])
    rows = tf.range(batch - 1, 0, -2)
    return [
        x[1:, ::-2, ..., None, -1],
        x[None, -3:100, 2, 6:1:-2],
        x[:, 5:2],
        tf.slice(x, [1, 0, 2, 0], [-1, 3, -1, 2]),
        tf.squeeze(x[:, :1], 1) * tf.squeeze(x[:1, :1]),
        tf.transpose(x, [3, 0, 2, 1]),
        tf.tile(flat, [batch, 2]),
        tf.pad(x, [[0, batch], [1, 2], [0, 0], [3, 0]]),
        tf.pad(flat, [[1, 1], [2, 0]], "REFLECT"),
        tf.concat([x, x[:, :, :3]], -2),
        tf.stack(tf.unstack(x, axis=-1), 1),
        *tf.split(x, 2, 1),
        *tf.split(x, [1, -1, 2]),
        tf.gather(x, rows),
        tf.gather(x, [[0, 1], [2, 3]], axis=2),
        tf.gather(x, tf.zeros([batch, 3], tf.int32), batch_dims=1),
        tf.gather_nd(x, [[0, 1], [1, 2]]),
        tf.scatter_nd(rows[:, None], tf.gather(flat, rows), tf.shape(flat)),
        tf.math.unsorted_segment_sum(x, tf.range(batch) % 3, 3),
        tf.one_hot(rows, batch, axis=0),
        tf.broadcast_to(flat[:, None], [2, batch, 3, tf.size(x) // batch]),
        tf.fill(tf.abs(tf.shape(x)[::-1]), 1.0),
        tf.ones(tf.reverse(tf.shape(x), [0])[:2]),
        tf.repeat(x, 2, axis=1),
        tf.where(flat > 0, flat, 0.0),
        tf.reduce_mean(x, [0, -1]) + tf.reduce_max(x, 1, keepdims=True)[0, 0, :, 0],
        tf.reduce_prod(x, 2),
        tf.cumsum(x, 1),
        tf.cast(tf.argmax(x, 2), tf.float32),
        tf.math.top_k(flat, 3).values,
        tf.sequence_mask(rows, batch, tf.float32),
    ]


def layers(x: Any) -> Tensors:
    kernel = tf.ones([3, 2, 4, 6]) * tf.reduce_mean(x)
    volume = x[..., None]
    scale = tf.reduce_mean(x, [0, 1, 2])
    logits = tf.reduce_sum(x, [1, 2])
    labels = tf.argmax(logits, 1)
    return [
        tf.nn.conv2d(x, kernel, 2, "SAME"),
        tf.nn.conv2d(x, kernel, [1, 3], "VALID"),
        tf.nn.conv2d(x, kernel, 2, [[0, 0], [1, 2], [3, 0], [0, 0]]),
        tf.nn.atrous_conv2d(x, kernel, 2, "SAME"),
        tf.nn.depthwise_conv2d(x, kernel, [1, 2, 2, 1], "VALID"),
        tf.nn.conv3d(volume, kernel[:, :, :2, None], [1, 1, 2, 1, 1], "VALID"),
        tf.nn.max_pool2d(x, 3, 2, "VALID"),
        tf.nn.avg_pool2d(x, 3, 3, "SAME"),
        tf.nn.max_pool3d(volume, 2, 2, "SAME"),
        tf.nn.bias_add(tf.nn.gelu(x), scale),
        tf.compat.v1.nn.fused_batch_norm(x, scale, scale)[0],
        tf.nn.depth_to_space(x, 2),
        tf.nn.space_to_depth(x, 2),
        tf.image.resize(x, tf.shape(x)[1:3] * 2),
        tf.image.resize(x, [3, 5], "nearest"),
        tf.stop_gradient(
            tf.image.extract_patches(x, [1, 2, 3, 1], [1, 2, 1, 1], [1, 1, 2, 1], "VALID")
        ),
        tf.nn.dropout(x, 0.5),
        tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits),
        tf.nn.softmax_cross_entropy_with_logits(tf.nn.softmax(logits), logits),
        tf.matmul(logits, logits, transpose_a=True),
        tf.matmul(x, x[0], transpose_b=True),
        tf.einsum("b...c,bd->d...", x, logits),
        tf.einsum("bqhd,bkhd->bhqk", x, x[:, :5]),
        tf.tensordot(x, kernel, [[3], [2]]),
        tf.linalg.band_part(x, -1, 0),
        tf.linalg.diag_part(x),
        tf.linalg.diag(logits),
    ]


def loops(x: Any) -> Tensors:
    steps = tf.transpose(tf.reduce_sum(x, 2), [1, 0, 2])
    weights = tf.reduce_mean(x, [0, 1])[:4]

    double = tf.function(lambda y: tf.concat([y, y], 0))

    return [
        tf.scan(lambda state, step: tf.tanh(state @ weights + step), steps),
        tf.map_fn(lambda image: tf.reshape(image, [-1])[::3], x),
        tf.cond(tf.reduce_sum(x) > 0, lambda: tf.sin(steps) * steps, lambda: steps),
        double(x),
        double(double(steps)),
    ]


def keras_layers(library: Any) -> Callable[[Any], Tensors]:
    """Returns a network in Keras 2 or Keras 3, to be run as in training."""
    kinds = library.layers
    image = library.Input([8, 10, 4])
    y = kinds.RandomFlip()(kinds.RandomRotation(0.1)(image))
    y = kinds.BatchNormalization()(kinds.SeparableConv2D(4, 3)(y))
    y = kinds.UpSampling2D()(kinds.Conv2DTranspose(4, 3, 2)(kinds.MaxPooling2D()(y)))
    y = kinds.Conv1D(4, 3, 5)(kinds.Reshape([-1, 4])(kinds.GroupNormalization(2)(y)))
    y = kinds.MultiHeadAttention(2, 3, dropout=0.1)(y, y, use_causal_mask=True)
    y = kinds.Bidirectional(kinds.GRU(3, return_sequences=True))(kinds.LayerNormalization()(y))
    y = kinds.LSTM(5)(kinds.TimeDistributed(kinds.Dense(4))(y))
    model = library.Model(image, y)
    return lambda x: [model(x, training=True)]


def save(compute: Callable[[Any], Tensors], folder: Path) -> None:
    """Saves a function that gives the gradient of all that `compute` makes of a batch of images."""

    def gradient(x: Any) -> Any:
        with tf.GradientTape() as tape:
            tape.watch(x)
            loss = tf.add_n([tf.reduce_sum(y) for y in compute(x)])
        return {"loss": loss, "gradient": tf.convert_to_tensor(tape.gradient(loss, x))}

    traced = tf.function(gradient, input_signature=[tf.TensorSpec([None, 8, 10, 4], name="x")])
    module = tf.Module()
    module.used = list(traced.get_concrete_function().variables)
    tf.saved_model.save(module, str(folder), {"serving_default": traced})


def main() -> None:
    out = Path(sys.argv[1])
    save(arrays, out / "arrays")
    save(layers, out / "layers")
    save(loops, out / "loops")
    save(keras_layers(tf_keras), out / "keras2-training")
    save(keras_layers(keras), out / "keras3-training")


if __name__ == "__main__":
    main()

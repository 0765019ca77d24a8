"""Branching models of four kinds. Each reads the placeholder `x` and ends in the scalar `result`."""

import math
from collections.abc import Callable
from typing import Any

import tensorflow as tf


def weights(*shape: int) -> Any:
    """Returns equal weights, which keep the file small and the activations near 1."""
    return tf.constant(1 / math.prod(shape[:-1]), shape=shape)


def feed(*shape: int) -> Any:
    return tf.compat.v1.placeholder(tf.float32, shape, name="x")


def dense(x: Any, width: int) -> Any:
    return tf.nn.bias_add(tf.matmul(x, weights(x.shape[-1], width)), weights(width))


def convolve(x: Any, size: int, channels: int) -> Any:
    y = tf.nn.conv2d(x, weights(size, size, x.shape[-1], channels), 1, "SAME")
    return tf.nn.relu(tf.nn.bias_add(y, weights(channels)))


def normalise(x: Any) -> Any:
    centred = x - tf.reduce_mean(x, -1, keepdims=True)
    return centred * tf.math.rsqrt(tf.reduce_mean(tf.square(centred), -1, keepdims=True) + 1e-3)


def inception() -> Any:
    """Three blocks of four unequal branches of convolutions."""
    x = feed(2, 28, 28, 128)
    for _ in range(3):
        branches = [
            convolve(x, 1, 64),
            convolve(convolve(x, 1, 64), 3, 96),
            convolve(convolve(x, 1, 24), 5, 48),
            convolve(tf.nn.max_pool2d(x, 3, 1, "SAME"), 1, 48),
        ]
        x = tf.concat(branches, -1)
    return x


def towers() -> Any:
    """Five towers of dense layers, of unequal widths and depths, under one head."""
    x = feed(128, 512)
    tops = []
    for width, depth in ((1024, 3), (768, 4), (512, 6), (384, 6), (256, 8)):
        y = x
        for _ in range(depth):
            y = tf.nn.relu(dense(y, width))
        tops.append(dense(y, 128))
    return dense(tf.concat(tops, -1), 64)


def attention() -> Any:
    """Six transformer layers whose eight heads are each written out: many small ops."""
    x = feed(128, 128)
    for _ in range(6):
        heads = []
        for _ in range(8):
            query, key, value = (dense(x, 16) for _ in range(3))
            scores = tf.matmul(query, key, transpose_b=True) * 0.25
            heads.append(tf.matmul(tf.nn.softmax(scores), value))
        x = normalise(x + dense(tf.concat(heads, -1), 128))
        x = normalise(x + dense(tf.tanh(dense(x, 256)), 128))
    return x


def two_streams() -> Any:
    """Separable convolutions beside an unrolled gated recurrence, which meet three times."""
    image = feed(4, 32, 32, 64)
    state = tf.reshape(tf.nn.avg_pool2d(image, 2, 2, "VALID"), [256, 256])[:64]
    for _ in range(3):
        for _ in range(2):
            y = convolve(image, 1, 128)
            y = tf.nn.relu6(tf.nn.depthwise_conv2d(y, weights(3, 3, 128, 1), [1] * 4, "SAME"))
            image += convolve(y, 1, 64)
        for _ in range(6):
            gate = tf.sigmoid(dense(state, 256))
            state = gate * state + (1 - gate) * tf.tanh(dense(state, 256))
        summary = tf.reduce_mean(tf.transpose(image, [3, 0, 1, 2]), [1, 2, 3])
        image *= tf.sigmoid(tf.reduce_mean(state, 1))
        state += summary[:, None]
    return tf.reduce_mean(image) + state


MODELS = {model.__name__: model for model in (inception, towers, attention, two_streams)}


def build(model: Callable[[], Any]) -> bytes:
    with tf.Graph().as_default() as graph:
        tf.reduce_sum(model(), name="result")
    step = tf.compat.v1.graph_util.extract_sub_graph(graph.as_graph_def(), ["result"])
    return bytes(step.SerializeToString())

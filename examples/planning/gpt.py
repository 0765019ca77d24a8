"""Prints the training step of a small language model, as gpt.mlir holds it."""

from typing import Any

import jax
import jax.numpy as jnp

jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")  # File names only.

LAYERS, WIDTH, VOCABULARY = 12, 1024, 8192


def layer(x: jax.Array, weights: Any) -> tuple[jax.Array, None]:
    hidden = jnp.tanh(x @ weights["up"])
    return x + hidden @ weights["down"], None


def loss(params: Any, tokens: jax.Array, labels: jax.Array) -> jax.Array:
    with jax.named_scope("embed"):
        x = params["embed"].at[tokens].get(mode="promise_in_bounds")
    with jax.named_scope("blocks"):
        x, _ = jax.lax.scan(layer, x, params["layers"])
    with jax.named_scope("head"):
        scores = jax.nn.log_softmax(x @ params["head"])
        return -(scores * jax.nn.one_hot(labels, VOCABULARY)).mean()


def step(params: Any, tokens: jax.Array, labels: jax.Array) -> Any:
    value, grads = jax.value_and_grad(loss)(params, tokens, labels)
    return jax.tree.map(lambda p, g: p - 0.01 * g, params, grads), value


def array(*shape: int, dtype: str = "float32") -> Any:
    return jax.ShapeDtypeStruct(shape, dtype)


layers = {"up": array(LAYERS, WIDTH, 4 * WIDTH), "down": array(LAYERS, 4 * WIDTH, WIDTH)}
params = {"embed": array(VOCABULARY, WIDTH), "layers": layers, "head": array(WIDTH, VOCABULARY)}
tokens = array(4096, dtype="int32")
print(jax.jit(step).lower(params, tokens, tokens).as_text(debug_info=True), end="")

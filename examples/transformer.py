"""Prints transformer.mlir: a training step of a small transformer, with FSDP and Megatron axes."""

import jax
import jax.numpy as jnp
from jax.sharding import AbstractMesh, NamedSharding
from jax.sharding import PartitionSpec as P

BATCH, LENGTH, WIDTH, HEADS, WORDS = 32, 128, 256, 8, 1024
mesh = AbstractMesh((2, 4, 2), ("data", "fsdp", "model"))


def rotate(x: jax.Array) -> jax.Array:
    low, high = jnp.split(x, 2, axis=-1)
    return jnp.concatenate([-high, low], axis=-1)


def loss(params: dict[str, jax.Array], tokens: jax.Array) -> jax.Array:
    x = params["embed"][tokens]
    x = jax.lax.with_sharding_constraint(x, NamedSharding(mesh, P(("data", "fsdp"))))
    heads = (x @ params["in"]).reshape(BATCH, LENGTH, HEADS, -1)
    scores = jnp.einsum("bqhd,bkhd->bhqk", rotate(heads), heads)
    scores = jnp.where(jnp.tri(LENGTH, dtype=bool), scores, -1e9)
    mixed = jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(scores), heads)
    x += jax.nn.silu(mixed.reshape(x.shape)) @ params["out"]
    logits = jax.nn.log_softmax(x @ params["embed"].T)
    return -jnp.take_along_axis(logits, tokens[..., None], axis=-1).mean()


def step(params: dict[str, jax.Array], tokens: jax.Array) -> dict[str, jax.Array]:
    gradients = jax.grad(loss)(params, tokens)
    return {name: params[name] - 0.01 * gradients[name] for name in params}


def array(shape: tuple[int, int], dtype: type, spec: P) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(shape, dtype, sharding=NamedSharding(mesh, spec))


params = {
    "embed": array((WORDS, WIDTH), jnp.float32, P("model", "fsdp")),
    "in": array((WIDTH, WIDTH), jnp.float32, P("fsdp", "model")),
    "out": array((WIDTH, WIDTH), jnp.float32, P("model", "fsdp")),
}
tokens = array((BATCH, LENGTH), jnp.int32, P(("data", "fsdp")))
traced = jax.jit(step, donate_argnums=0).trace(params, tokens)
print(traced.lower(lowering_platforms=("tpu",)).as_text(), end="")

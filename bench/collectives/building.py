"""What the programs share: meshes, abstract arguments, layers and training steps."""

import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import Mesh, NamedSharding, PartitionSpec

jax.config.update("jax_num_cpu_devices", 12)

Tree = Any
Axes = str | tuple[str, ...] | None


def mesh_of(**sizes: int) -> Mesh:
    devices = np.array(jax.devices()[: math.prod(sizes.values())])
    return Mesh(devices.reshape(*sizes.values()), tuple(sizes))


def floats(mesh: Mesh, shape: tuple[int, ...], *spec: Axes, dtype: str = "float32") -> Tree:
    return jax.ShapeDtypeStruct(shape, dtype, sharding=NamedSharding(mesh, PartitionSpec(*spec)))


def ints(mesh: Mesh, shape: tuple[int, ...], *spec: Axes) -> Tree:
    return floats(mesh, shape, *spec, dtype="int32")


def seed(mesh: Mesh) -> Tree:
    return floats(mesh, (2,), dtype="uint32")


def pin(x: Tree, mesh: Mesh, *spec: Axes) -> Tree:
    return lax.with_sharding_constraint(x, NamedSharding(mesh, PartitionSpec(*spec)))


def layer_norm(x: Tree) -> Tree:
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)


def cross_entropy(logits: Tree, labels: Tree) -> Tree:
    picked = jnp.take_along_axis(logits, labels[..., None], -1)[..., 0]
    return (jax.nn.logsumexp(logits, -1) - picked).mean()


def attend(x: Tree, qkv: Tree, out: Tree, memory: Tree = None) -> Tree:
    """Attention with weights of shape (3, width, heads, head) and (heads, head, width)."""
    memory = x if memory is None else memory
    q = jnp.einsum("btm,mhd->bthd", x, qkv[0])
    k, v = (jnp.einsum("bsm,mhd->bshd", memory, w) for w in qkv[1:])
    weights = jax.nn.softmax(jnp.einsum("bthd,bshd->bhts", q, k) * q.shape[-1] ** -0.5)
    return jnp.einsum("bthd,hdm->btm", jnp.einsum("bhts,bshd->bthd", weights, v), out)


def convolve(x: Tree, kernel: Tree, stride: int = 1, dilation: int = 1, groups: int = 1) -> Tree:
    order = ("NHWC", "HWIO", "NHWC")
    strides, dilations = (stride, stride), (dilation, dilation)
    return lax.conv_general_dilated(x, kernel, strides, "SAME", None, dilations, order, groups)


def max_pool(x: Tree, window: int = 2) -> Tree:
    return lax.reduce_window(x, -jnp.inf, lax.max, (1, window, window, 1), (1, 2, 2, 1), "SAME")


def lower(function: Callable[..., Tree], *arguments: Tree) -> str:
    text: str = jax.jit(function).lower(*arguments).as_text()
    return text


def train(loss: Callable[..., Tree], params: Tree, *batch: Tree) -> str:
    """Lowers a step of gradient descent whose parameters keep their shardings."""

    def step(params: Tree, *batch: Tree) -> Tree:
        value, grads = jax.value_and_grad(loss)(params, *batch)
        return jax.tree.map(lambda p, g: p - 0.01 * g, params, grads), value

    kept = jax.tree.map(lambda p: p.sharding, params)
    text: str = jax.jit(step, out_shardings=(kept, None)).lower(params, *batch).as_text()
    return text

"""Small JAX programs with one sharding fault each. advice.py follows Settle's advice on them.

A line makes one value or one argument, so that advice about a line can be pasted into it. An
argument's line has the name of the parameter that it is passed for.
"""

import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.lax import with_sharding_constraint
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P
from jax.stages import Lowered


def mesh_of(**axes: int) -> Mesh:
    devices = np.array(jax.devices()[: math.prod(axes.values())])
    return Mesh(devices.reshape(*axes.values()), tuple(axes))


def array(shape: tuple[int, ...], sharding: NamedSharding | None) -> Any:
    return jax.ShapeDtypeStruct(shape, "float32", sharding=sharding)


def replicated_product() -> Lowered:
    """No sharded value reaches the products of all pairs of points."""
    mesh = mesh_of(data=8)

    def energy(points: Array, charges: Array) -> Array:
        pairs = points @ points.T
        return jnp.sort(pairs)[:, 1].sum() * charges

    points = array((4096, 16), NamedSharding(mesh, P()))
    charges = array((64,), NamedSharding(mesh, P("data")))
    return jax.jit(energy).lower(points, charges)


def replicated_weight() -> Lowered:
    """One weight of a tensor-parallel model was given no sharding."""
    mesh = mesh_of(data=2, model=4)

    def forward(x: Array, up: Array, down: Array, head: Array) -> Array:
        hidden = jnp.tanh(x @ up) @ down
        hidden = with_sharding_constraint(hidden, NamedSharding(mesh, P("data")))
        return jax.nn.logsumexp(hidden @ head, -1)

    x = array((64, 1024), NamedSharding(mesh, P("data")))
    up = array((1024, 4096), NamedSharding(mesh, P(None, "model")))
    down = array((4096, 1024), NamedSharding(mesh, P("model")))
    head = array((1024, 32768), None)
    return jax.jit(forward).lower(x, up, down, head)


def no_rule() -> Lowered:
    """XLA has no sharding rule for the error function."""
    mesh = mesh_of(data=8)

    def forward(x: Array, w: Array) -> Array:
        hidden = x @ w
        hidden = jax.lax.erf(hidden)
        return hidden @ w.T

    x = array((2048, 256), NamedSharding(mesh, P("data")))
    w = array((256, 1024), NamedSharding(mesh, P()))
    return jax.jit(forward).lower(x, w)


def rematerialization() -> Lowered:
    """No collective takes a value from the first sharding to the second."""
    mesh = mesh_of(data=4, model=2)

    def forward(x: Array) -> Array:
        y = jnp.sin(x)
        y = with_sharding_constraint(y, NamedSharding(mesh, P(None, "model")))
        return jnp.cos(y)

    x = array((1024, 1024), NamedSharding(mesh, P("data")))
    return jax.jit(forward).lower(x)


def competing() -> Lowered:
    """The rows of the result can follow either of two annotations."""
    mesh = mesh_of(data=4, model=2)

    def mix(free: Array, a: Array, b: Array) -> tuple[Array, Array, Array]:
        shared = jnp.sin(free)
        first = shared * b
        second = shared + a
        third = shared - a
        return first, second, third

    free = array((256, 256), None)
    a = array((256, 256), NamedSharding(mesh, P("data")))
    b = array((256, 256), NamedSharding(mesh, P("model")))
    return jax.jit(mix).lower(free, a, b)


def indivisible_constraint() -> Lowered:
    """Four devices share ten rows."""
    mesh = mesh_of(data=4)

    def forward(x: Array) -> Array:
        y = with_sharding_constraint(jnp.sin(x), NamedSharding(mesh, P("data")))
        return jnp.cos(y)

    x = array((10, 4096), None)
    return jax.jit(forward).lower(x)


def indivisible_heads() -> Lowered:
    """Four devices share six heads."""
    mesh = mesh_of(data=2, model=4)

    def attend(x: Array, query: Array) -> Array:
        projected = x @ query
        heads = projected.reshape(16, 128, 6, 64)
        return jnp.einsum("bthd,bshd->bhts", heads, heads).max((1, 2, 3))

    x = array((16, 128, 384), NamedSharding(mesh, P("data")))
    query = array((384, 384), NamedSharding(mesh, P(None, "model")))
    return jax.jit(attend).lower(x, query)


def out_of_memory() -> Lowered:
    """Data parallelism keeps all weights on each device, which has only 512 MiB."""
    mesh = mesh_of(data=8)

    def forward(x: Array, first: Array, second: Array, third: Array) -> Array:
        return jnp.tanh(jnp.tanh(x @ first) @ second) @ third

    x = array((64, 8192), NamedSharding(mesh, P("data")))
    first = array((8192, 8192), NamedSharding(mesh, P()))
    second = array((8192, 8192), NamedSharding(mesh, P()))
    third = array((8192, 8192), NamedSharding(mesh, P()))
    return jax.jit(forward).lower(x, first, second, third)


DEVICE_BYTES = 512 << 20

# Each program, with the code of its finding.
FAULTS: dict[Callable[[], Lowered], str] = {
    replicated_product: "large-replicated",
    replicated_weight: "large-replicated",
    no_rule: "no-sharding-rule",
    rematerialization: "full-rematerialization",
    competing: "competing-annotations",
    indivisible_constraint: "indivisible-axis",
    indivisible_heads: "indivisible-axis",
    out_of_memory: "out-of-memory",
}

"""Prints a two-layer network on eight devices, as the text that `settle shard` reads."""

import jax
import jax.numpy as jnp
from jax.sharding import AxisType, NamedSharding, PartitionSpec

jax.config.update("jax_num_cpu_devices", 8)  # No accelerator is needed.
jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
mesh = jax.make_mesh((2, 4), ("data", "model"), (AxisType.Auto, AxisType.Auto))


def array(shape: tuple[int, int], *axes: str | None) -> jax.ShapeDtypeStruct:
    sharding = NamedSharding(mesh, PartitionSpec(*axes))
    return jax.ShapeDtypeStruct(shape, jnp.float32, sharding=sharding)


def mlp(params: dict[str, jax.Array], x: jax.Array) -> jax.Array:
    hidden = jnp.tanh(x @ params["up"])
    return x + hidden @ params["down"]


params = {"up": array((1024, 4096), None, "model"), "down": array((4096, 1024), "model")}
print(jax.jit(mlp).lower(params, array((512, 1024), "data")).as_text(debug_info=True), end="")

#!/usr/bin/env python3
"""Lowers small JAX programs to StableHLO for run.py, each with and without locations.

Usage: programs.py FOLDER
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jax.sharding import AxisType, NamedSharding, PartitionSpec

jax.config.update("jax_num_cpu_devices", 8)
MESH = jax.make_mesh((4, 2), ("x", "y"), axis_types=(AxisType.Auto,) * 2)
ROWS = PartitionSpec("x")
Function = Callable[[Any], Any]


def per_shard(body: Function) -> Function:
    sharded: Function = jax.shard_map(
        body, mesh=MESH, in_specs=ROWS, out_specs=ROWS, check_vma=False
    )
    return sharded


def image(m: Any) -> Any:
    return m.reshape(2, 4, 4, 8)


def pool(m: Any) -> Any:
    return lax.reduce_window(image(m), -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "SAME").sum()


def convolve(m: Any) -> Any:
    layouts = ("NHWC", "HWIO", "NHWC")
    kernel = m.reshape(2, 2, 4, 16)
    return lax.conv_general_dilated(
        image(m), kernel, (2, 1), ((1, 0), (-1, 2)), (1, 2), (2, 1), layouts, 2
    ).sum()


def indices(m: Any) -> Any:
    return m[0, :4].astype(jnp.int32)


# Each takes a 16x16 matrix of floats.
PROGRAMS: dict[str, Function] = {
    "scan": lambda m: lax.scan(lambda c, row: (jnp.tanh(c @ m + row), c.sum()), m[0], m),
    "fori": lambda m: lax.fori_loop(2, 12, lambda i, a: a.at[i].add(1.0), m),
    "while": lambda m: jax.vmap(lambda r: lax.while_loop(lambda a: a.sum() < 9, jnp.exp, r))(m),
    "cond": lambda m: lax.cond(m.sum() > 0, jnp.sin, jnp.cos, m),
    "switch": lambda m: lax.switch(indices(m)[0], [jnp.sin, jnp.abs, jnp.sqrt], m),
    "sort": lambda m: (jnp.sort(m), jnp.argsort(m, axis=0), jnp.argmax(m, axis=1)),
    "top_k": lambda m: (lax.top_k(m, 3), lax.approx_max_k(m, 2)),
    "gather": lambda m: (m[indices(m)], m[indices(m), indices(m)], m[1::3, ::-1]),
    "scatter": lambda m: (m.at[indices(m)].add(1.0), m.at[indices(m), 2].max(0.0)),
    "convolution": jax.value_and_grad(convolve),
    "pooling": jax.value_and_grad(pool),
    "cumulative": lambda m: (jnp.cumsum(m, 0), lax.associative_scan(jnp.maximum, m)),
    "fft": lambda m: jnp.fft.irfft(jnp.fft.rfft(m) * lax.complex(m, m)[:, :9]),
    "linalg": lambda m: (jnp.linalg.cholesky(m), jnp.linalg.qr(m), jnp.linalg.svd(m)),
    "solve": lambda m: (jnp.linalg.solve(m, m), jnp.linalg.eigh(m), jnp.linalg.det(m)),
    "random": lambda m: m + jax.random.normal(jax.random.key(indices(m)[0]), m.shape),
    "random_bits": lambda m: jax.random.gamma(jax.random.key(0, impl="rbg"), m),
    "special": lambda m: (lax.erf_inv(m), lax.lgamma(m), lax.nextafter(m, -m), lax.zeta(m, m)),
    "precision": lambda m: lax.reduce_precision(jnp.dot(m, m, precision="highest"), 5, 10),
    "algorithm": lambda m: jnp.dot(m, m, precision=lax.DotAlgorithmPreset.F32_F32_F32),
    "einsum": lambda m: jnp.einsum("bhqd,bhkd->bhqk", image(m), image(m)),
    "padding": lambda m: lax.pad(jnp.clip(m, 0, 1), 0.0, ((1, -1, 2), (0, 3, 0))),
    "remat": jax.grad(lambda m: jax.checkpoint(lambda a: jnp.sin(a @ a))(m).sum()),
    "composite": lax.composite(lambda m: m * jax.nn.sigmoid(m), name="my.silu"),
    "printing": lambda m: jax.debug.print("{}", m, ordered=True),
    "constraint": lambda m: lax.with_sharding_constraint(m @ m, NamedSharding(MESH, ROWS)),
    "all_reduce": per_shard(lambda a: lax.psum(a, "y") + lax.axis_index("x")),
    "all_gather": per_shard(lambda a: lax.psum_scatter(lax.all_gather(a, "x"), "x")),
    "all_to_all": per_shard(lambda a: lax.all_to_all(a, "x", 1, 0, tiled=True)),
    "permute": per_shard(lambda a: lax.ppermute(a, "x", [(i, (i + 1) % 4) for i in range(4)])),
}


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, program in PROGRAMS.items():
        lowered = jax.jit(program).lower(jax.ShapeDtypeStruct((16, 16), jnp.float32))
        (folder / f"{name}.mlir").write_text(lowered.as_text())
        (folder / f"{name}_located.mlir").write_text(lowered.as_text(debug_info=True))


if __name__ == "__main__":
    main()

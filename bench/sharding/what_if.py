"""Checks `settle shard --set` and `--mesh` against JAX, which lowers each variant afresh.

For each case, Settle's what-if on the first text must give the shardings and collectives that it
gives for the new text, and the bytes that XLA reports when it compiles that.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

jax.config.update("jax_num_cpu_devices", 16)

Axes = tuple[str | tuple[str, ...] | None, ...]


def mesh_of(data: int, model: int) -> Mesh:
    devices = np.array(jax.devices()[: data * model])
    return Mesh(devices.reshape(data, model), ("data", "model"))


def array(mesh: Mesh, shape: tuple[int, ...], *axes: Any) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(shape, jnp.float32, sharding=NamedSharding(mesh, P(*axes)))


def training_step(model: Callable[[Any, Array], Array], weights: Any, batch: Any) -> Any:
    return jax.jit(jax.value_and_grad(lambda w, x: jnp.sum(model(w, x) ** 2))).lower(weights, batch)


def mlp(
    mesh: Mesh, up: Axes = (None, "model"), down: Axes = ("model",), x: Axes = ("data",)
) -> Any:
    weights = {"up": array(mesh, (96, 384), *up), "down": array(mesh, (384, 96), *down)}
    batch = array(mesh, (48, 96), *x)
    return training_step(lambda w, x: x + jnp.tanh(x @ w["up"]) @ w["down"], weights, batch)


def manual(mesh: Mesh) -> Any:
    """Has each kind of collective that follows a mesh, and scalar residuals."""
    specs = (P("data", "model"), P(None, "model"), P("model"))

    def block(x: Array, up: Array, down: Array) -> Array:
        h = jax.nn.relu(lax.all_gather(x, "model", axis=1, tiled=True) @ up)
        y = lax.psum_scatter(h @ down, "model", scatter_dimension=1, tiled=True)
        return lax.all_to_all(y, "model", 0, 0, tiled=True) - lax.pmean(y.mean(0), "data")

    mapped = jax.shard_map(block, mesh=mesh, in_specs=specs, out_specs=specs[0])
    weights = (array(mesh, (128, 512), None, "model"), array(mesh, (512, 128), "model"))
    return training_step(lambda w, x: mapped(x, *w), weights, array(mesh, (64, 128), "data"))


def heads(mesh: Mesh) -> Any:
    """Has reshapes, slices and a loop in a shard_map."""

    def attend(w: Array, x: Array) -> Array:
        q = (x @ w).reshape(x.shape[0], 24, -1, 16)
        scores = jnp.einsum("bshd,bthd->bhst", q[..., :8], q[..., 8:])
        mixed = jnp.einsum("bhst,bthd->bshd", scores, q).reshape(x.shape[0], 24, -1)
        mixed = lax.scan(lambda c, _: (jnp.tanh(c), None), mixed, None, length=3)[0]
        return lax.psum(mixed @ w.T, "model")

    specs = (P(None, "model"), P("data"))
    mapped = jax.shard_map(attend, mesh=mesh, in_specs=specs, out_specs=specs[1])
    weights, batch = array(mesh, (32, 256), None, "model"), array(mesh, (16, 24, 32), "data")
    return jax.jit(mapped).lower(weights, batch)


def ring(mesh: Mesh) -> Any:
    size = mesh.shape["model"]

    def shift(x: Array) -> Array:
        return x + lax.ppermute(x, "model", [(i, (i + 1) % size) for i in range(size)])

    spec = P("data", "model")
    mapped = jax.shard_map(shift, mesh=mesh, in_specs=spec, out_specs=spec)
    return jax.jit(mapped).lower(array(mesh, (16, 32), "data", "model"))


def cases() -> list[tuple[str, str, Any]]:
    """Returns the name of each variant, the options that ask for it, and its lowering."""
    usual = mesh_of(2, 4)
    return [
        (
            "mlp_fsdp",
            "--set %arg0=[model,data] --set %arg1=[data,model]",
            mlp(usual, up=("data", "model"), down=("model", "data")),
        ),
        (
            "mlp_data",
            "--set %arg0=[-,-] --set %arg1=[-,-] --set %arg2=[data*model,-]",
            mlp(usual, up=(), down=(), x=(("data", "model"),)),
        ),
        (
            "mlp_mixed",
            "--mesh data=8,model=2 --set %arg1=[model,-] --set %arg2=[data,model]",
            mlp(mesh_of(8, 2), up=("model",), x=("data", "model")),
        ),
        ("mlp_3x4", "--mesh data=3", mlp(mesh_of(3, 4))),
        ("mlp_4x1", "--mesh data=4,model=1", mlp(mesh_of(4, 1))),
        ("manual_8x2", "--mesh data=8,model=2", manual(mesh_of(8, 2))),
        ("heads_8x2", "--mesh data=8,model=2", heads(mesh_of(8, 2))),
        ("ring_4x4", "--mesh data=4", ring(mesh_of(4, 4))),
    ]


def predict(settle: str, file: Path, options: str = "") -> dict[str, Any]:
    command = [settle, "shard", str(file), "--format", "json", *shlex.split(options)]
    answer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return {
        "shardings": [value["sharding"] for value in answer["values"]],
        "collectives": [(c["kind"], c["axes"], c["bytes"]) for c in answer["collectives"]],
        "peak": answer["peakBytes"],
        "bytes": (answer["argumentBytes"], answer["outputBytes"]),
    }


def compare(settle: str, folder: Path) -> bool:
    for program in (mlp, manual, heads, ring):
        (folder / f"{program.__name__}.mlir").write_text(program(mesh_of(2, 4)).as_text())
    agrees = True
    for name, options, lowered in cases():
        (folder / f"{name}.mlir").write_text(lowered.as_text())
        memory = lowered.compile().memory_analysis()
        expected = predict(settle, folder / f"{name}.mlir")
        expected["bytes"] = (memory.argument_size_in_bytes, memory.output_size_in_bytes)
        tried = predict(settle, folder / f"{name.split('_')[0]}.mlir", options)
        wrong = [key for key in expected if tried[key] != expected[key]]
        print(name, *expected["bytes"], f"differs in {wrong}" if wrong else "agrees", sep="\t")
        agrees &= not wrong
    return agrees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settle", default=str(Path(__file__).parents[2] / "settle"))
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the programs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if compare(arguments.settle, arguments.keep or Path(scratch)) else 1)


if __name__ == "__main__":
    main()

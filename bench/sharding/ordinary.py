"""Lowers ordinary training steps, in which `settle check` should find nothing to warn of.

ordinary.py [--settle COMMAND]    checks each, and lists its warnings
ordinary.py --store FOLDER        writes the programs' text
"""

import argparse
import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from advice import check
from faults import mesh_of
from jax import Array
from jax.sharding import NamedSharding
from jax.sharding import PartitionSpec as P
from jax.stages import Lowered

Tree = Any


@dataclass(frozen=True)
class Scheme:
    """The axes of the batch, of the weights' width, of their hidden units and of Adam's state."""

    mesh: dict[str, int]
    batch: str | None = None
    width: str | None = None
    hidden: str | None = None
    state: str | None = None
    annotates_weights: bool = True


@dataclass(frozen=True)
class Size:
    batch: int
    length: int
    width: int
    vocabulary: int


SCHEMES = {
    "data": Scheme({"data": 8}, "data"),
    "data_uncommitted": Scheme({"data": 8}, "data", annotates_weights=False),
    "zero1": Scheme({"data": 8}, "data", state="data"),
    "fsdp": Scheme({"data": 8}, "data", "data", state="data"),
    "megatron": Scheme({"data": 2, "model": 4}, "data", hidden="model"),
    "megatron_alone": Scheme({"model": 8}, hidden="model"),
}
SIZES = {"toy": Size(16, 32, 64, 256), "real": Size(64, 2048, 4096, 32000)}
LAYERS, HEADS = 2, 8


def train(model: str, scheme: Scheme, size: Size) -> Lowered:
    mesh = mesh_of(**scheme.mesh)

    def array(shape: tuple[int, ...], spec: P | None, dtype: str = "float32") -> Tree:
        sharding = None if spec is None else NamedSharding(mesh, spec)
        return jax.ShapeDtypeStruct(shape, dtype, sharding=sharding)

    def weights(width: str | None) -> Tree:
        def matrix(rows: int, columns: int, spec: P) -> Tree:
            return array((rows, columns), spec if scheme.annotates_weights else None)

        d, into, out_of = size.width, P(width, scheme.hidden), P(scheme.hidden, width)
        layer = {"up": matrix(d, 4 * d, into), "down": matrix(4 * d, d, out_of)}
        if model == "transformer":
            layer |= {name: matrix(d, d, into) for name in "qkv"} | {"o": matrix(d, d, out_of)}
        layers = {"layers": [layer] * LAYERS, "head": matrix(d, size.vocabulary, into)}
        embedding = {"embed": matrix(size.vocabulary, d, out_of)}
        return layers | embedding if model == "transformer" else layers

    def pin(x: Array) -> Any:
        if scheme.width is None:
            return x
        return jax.lax.with_sharding_constraint(x, NamedSharding(mesh, P(scheme.batch)))

    def attend(x: Array, p: Tree) -> Any:
        q, k, v = ((x @ p[name]).reshape(*x.shape[:2], HEADS, -1) for name in "qkv")
        mask = jnp.tril(jnp.ones((size.length, size.length), bool))
        scores = jax.nn.softmax(jnp.where(mask, jnp.einsum("bthd,bshd->bhts", q, k), -1e9))
        return jnp.einsum("bhts,bshd->bthd", scores, v).reshape(x.shape) @ p["o"]

    def loss(params: Tree, inputs: Array, labels: Array) -> Array:
        params = jax.tree.map(lambda w: w.astype("bfloat16"), params)
        x = pin(params["embed"][inputs]) if model == "transformer" else inputs
        for p in params["layers"]:
            if model == "transformer":
                x = pin(x + attend(jax.nn.standardize(x), p))
            x = pin(x + jax.nn.gelu(jax.nn.standardize(x) @ p["up"]) @ p["down"])
        logits = jax.nn.log_softmax((x @ params["head"]).astype("float32"))
        return -(logits * jax.nn.one_hot(labels, size.vocabulary)).mean()

    def step(params: Tree, mean: Tree, square: Tree, inputs: Array, labels: Array) -> Tree:
        grads = jax.grad(loss)(params, inputs, labels)
        mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, grads)
        square = jax.tree.map(lambda s, g: 0.99 * s + 0.01 * g * g, square, grads)
        params = jax.tree.map(lambda p, m, s: p - m / jnp.sqrt(s + 1e-8), params, mean, square)
        return params, mean, square

    labels = array((size.batch, size.length), P(scheme.batch), "int32")
    features = array((size.batch, size.length, size.width), P(scheme.batch), "bfloat16")
    state = (weights(scheme.width), weights(scheme.state), weights(scheme.state))
    kept = jax.tree.map(lambda w: w.sharding, state) if scheme.annotates_weights else None
    jitted = jax.jit(step, out_shardings=kept, donate_argnums=(0, 1, 2))
    return jitted.lower(*state, labels if model == "transformer" else features, labels)


def programs() -> Iterator[tuple[str, Lowered]]:
    for model, scheme, size in itertools.product(("mlp", "transformer"), SCHEMES, SIZES):
        yield f"{model}_{scheme}_{size}", train(model, SCHEMES[scheme], SIZES[size])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--settle", default=str(Path(__file__).parents[2] / "settle"))
    parser.add_argument("--store", type=Path)
    args = parser.parse_args()
    jax.config.update("jax_num_cpu_devices", 8)
    warned = 0
    for name, lowered in programs():
        if args.store:
            (args.store / f"{name}.mlir").write_text(lowered.as_text())
            continue
        codes = [one["code"] for one in check(args.settle, lowered, 1 << 40)]
        warned += bool(codes)
        print(name, *codes, sep="\t")
    return 1 if warned else 0


if __name__ == "__main__":
    sys.exit(main())

"""Programs of independent ops under random shardings, one program for each kind of op.

They show where a strategy differs from XLA's far more quickly than whole models do.
"""

import math
import random
from collections.abc import Callable

import jax
import jax.numpy as jnp
from building import Axes, Tree, convolve, floats, lower, max_pool, mesh_of, pin
from jax import lax

CASES = 40
MESHES = [{"x": 2, "y": 4}, {"x": 2, "y": 2, "z": 2}, {"x": 3, "y": 2}]
Shape = tuple[int, ...]
# A function, the shapes of its float arguments, and those of its integer arguments.
Case = tuple[Callable[..., Tree], list[Shape], list[Shape]]


def slices(rng: random.Random) -> Case:
    start = rng.choice([0, 0, 1, 2, 12, 24, 36, 47])
    limit = rng.choice([n for n in (1, 2, 12, 24, 36, 46, 47, 48, 48) if n > start])
    stride, skipped = rng.choice([1, 1, 1, 2]), rng.choice([0, 0, 1])
    return lambda x: lax.slice(x, (start, skipped), (limit, 24), (stride, 1)), [(48, 24)], []


def pads(rng: random.Random) -> Case:
    edges = [0, 0, 1, 2, 12, 48]
    rows = (rng.choice(edges), rng.choice(edges), rng.choice([0, 0, 0, 1]))
    columns = rng.choice([(0, 0, 0), (0, 0, 0), (1, 1, 0)])
    return lambda x: lax.pad(x, 0.0, (rows, columns)), [(rng.choice([1, 23, 24, 48]), 24)], []


def reversals(rng: random.Random) -> Case:
    axes, skipped = rng.choice([(0,), (1,), (0, 1)]), rng.choice([0, 0, 1])
    return lambda x: lax.rev(x[skipped:], axes), [(48, 24)], []


def concatenations(rng: random.Random) -> Case:
    shift, other = rng.choice([1, -1, 5, 12, 24]), rng.choice([4, 24])
    choices: list[Case] = [
        (lambda x: jnp.roll(x, shift, 0), [(48, other)], []),
        (lambda x: jnp.concatenate([x[-2:], x, x[:2]]), [(48, other)], []),
        (lambda x, y: jnp.concatenate([x, y]), [(48, other), (24, other)], []),
        (lambda x, y: jnp.concatenate([x, y], 2), [(12, other, 24)] * 2, []),
    ]
    return rng.choice(choices)


def windows(rng: random.Random) -> Case:
    window, image = rng.choice([2, 3]), (4, 24, 48, 8)
    choices: list[Case] = [
        (lambda x: max_pool(x, window), [image], []),
        (jax.grad(lambda x, y: jnp.sum(max_pool(x, window) * y)), [image, (4, 12, 24, 8)], []),
        (lambda x: jnp.cumsum(x, 1), [(24, 48)], []),
    ]
    return rng.choice(choices)


def convolutions(rng: random.Random) -> Case:
    size, stride, groups = rng.choice([1, 3, 3, 5]), rng.choice([1, 1, 2]), rng.choice([1, 1, 1, 8])
    image, kernel = (8, 24, 24, 8), (size, size, 8 // groups, 8 if groups > 1 else 16)
    result = (8, 24 // stride, 24 // stride, kernel[3])

    def forward(x: Tree, w: Tree) -> Tree:
        return convolve(x, w, stride, groups=groups)

    choices: list[Case] = [
        (forward, [image, kernel], []),
        (lambda x, w, y: jax.vjp(forward, x, w)[1](y)[0], [image, kernel, result], []),
        (lambda x, w, y: jax.vjp(forward, x, w)[1](y)[1], [image, kernel, result], []),
    ]
    return rng.choice(choices)


def gathers(rng: random.Random) -> Case:
    rows, ids = rng.choice([48, 960]), rng.choice([(24,), (24, 48)])
    choices: list[Case] = [
        (lambda x, i: x[i], [(rows, 72)], [ids]),
        (lambda x, i: x[i], [(rows, 72)], [ids]),
        (lambda x, i, j: x[i, j], [(rows, 24, 12)], [ids, ids]),
        (lambda x, i: jnp.take_along_axis(x, i, 2, mode="clip"), [(24, 12, 48)], [(24, 12, 1)]),
        (lambda x, i: jax.vmap(lambda a, b: a[b])(x, i), [(24, rows, 12)], [(24, 48)]),
        (lambda x, i: x[jnp.arange(24), i], [(24, rows)], [(24,)]),
    ]
    return rng.choice(choices)


def scatters(rng: random.Random) -> Case:
    rows, ids = rng.choice([48, 960]), rng.choice([(24,), (24, 48)])
    choices: list[Case] = [
        (lambda x, u, i: x.at[i].add(u), [(rows, 72), (*ids, 72)], [ids]),
        (lambda x, u, i: x.at[i].add(u), [(rows, 72), (*ids, 72)], [ids]),
        (lambda x, u, i: x.at[i].set(u), [(rows, 72), (*ids, 72)], [ids]),
        (jax.vmap(lambda x, u, i: x.at[i].add(u)), [(24, rows, 12), (24, 48, 12)], [(24, 48)]),
        (lambda x, u, i: x.at[jnp.arange(24), i].set(u), [(24, rows, 12), (24, 12)], [(24,)]),
    ]
    return rng.choice(choices)


def dynamic_slices(rng: random.Random) -> Case:
    size, whole = rng.choice([1, 12]), (48, 24, 12)
    update: list[Shape] = [whole, (size, 24, 12)]
    choices: list[Case] = [
        (lambda x, i: lax.dynamic_slice_in_dim(x, i, size), [whole], [()]),
        (lambda x, u, i: lax.dynamic_update_slice_in_dim(x, u, i, 0), update, [()]),
        (lambda x, u: lax.dynamic_update_slice_in_dim(x, u, 12, 0), update, []),
    ]
    return rng.choice(choices)


def whole_dimensions(rng: random.Random) -> Case:
    functions: list[Callable[[Tree], Tree]] = [
        lambda x: jnp.sort(x, -1),
        lambda x: jnp.argsort(x, 0),
        lambda x: lax.top_k(x, 4)[0],
        lambda x: jnp.fft.fft(x).real,
        lambda x: jnp.fft.rfft(x).real,
        lambda x: x + jax.random.uniform(jax.random.key(0, impl="rbg"), x.shape),
    ]
    return rng.choice(functions), [rng.choice([(48,), (24, 48), (4, 12, 48)])], []


def random_spec(rng: random.Random, sizes: dict[str, int], shape: Shape) -> list[Axes]:
    """Gives most axes to a dimension that they divide."""
    dimensions: list[tuple[str, ...]] = [() for _ in shape]
    for axis in sizes if shape else ():
        d = rng.randrange(len(shape))
        wider = (*dimensions[d], axis)
        if rng.random() < 0.7 and shape[d] % math.prod(sizes[name] for name in wider) == 0:
            dimensions[d] = wider
    return [axes or None for axes in dimensions]


def program(kind: Callable[[random.Random], Case], index: int) -> Callable[[], str]:
    def build() -> str:
        rng, sizes = random.Random(build.__name__), MESHES[index]
        mesh, cases = mesh_of(**sizes), [kind(rng) for _ in range(CASES)]

        def argument(shape: Shape, dtype: str) -> Tree:
            return floats(mesh, shape, *random_spec(rng, sizes, shape), dtype=dtype)

        def maybe_pin(y: Tree) -> Tree:
            return pin(y, mesh, *random_spec(rng, sizes, y.shape)) if rng.random() < 0.3 else y

        def run(arguments: Tree) -> Tree:
            return [
                maybe_pin(case[0](*given)) for case, given in zip(cases, arguments, strict=True)
            ]

        arguments = [
            [argument(s, "float32") for s in reals] + [argument(s, "int32") for s in integers]
            for _, reals, integers in cases
        ]
        return lower(run, arguments)

    build.__name__ = f"{kind.__name__}_{index}"
    return build


KINDS = [slices, pads, reversals, concatenations, windows, convolutions]
KINDS += [gathers, scatters, dynamic_slices, whole_dimensions]
PROGRAMS = [program(kind, index) for kind in KINDS for index in range(len(MESHES))]

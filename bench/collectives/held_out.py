"""The programs that only measure the prediction of collectives. Never tune on their results."""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from building import (
    Tree,
    attend,
    convolve,
    cross_entropy,
    floats,
    ints,
    layer_norm,
    lower,
    max_pool,
    mesh_of,
    pin,
    seed,
    train,
)
from jax import lax
from jax.sharding import PartitionSpec as P


def encoder_decoder() -> str:
    mesh = mesh_of(data=2, seq=2, model=2)

    def loss(p: Tree, source: Tree, target: Tree) -> Tree:
        memory = pin(p["embed"][source], mesh, "data", "seq")
        x = pin(p["embed"][jnp.pad(target[:, :-1], ((0, 0), (1, 0)))], mesh, "data", "seq")
        x += attend(layer_norm(x), p["qkv"], p["out"], memory)
        return cross_entropy(x @ p["embed"].T, target)

    params = {
        "embed": floats(mesh, (320, 48), "model"),
        "qkv": [floats(mesh, (48, 4, 12), "data", "model")] * 3,
        "out": floats(mesh, (4, 12, 48), "model", None, "data"),
    }
    return train(loss, params, ints(mesh, (8, 40), "data", "seq"), ints(mesh, (8, 24), "data"))


def mixer() -> str:
    mesh = mesh_of(data=2, model=3)

    def loss(p: Tree, images: Tree, labels: Tree) -> Tree:
        patches = images.reshape(8, 6, 4, 6, 4, 3).transpose(0, 1, 3, 2, 4, 5).reshape(8, 36, 48)
        x = patches @ p[0]
        x += (jax.nn.gelu(layer_norm(x).swapaxes(1, 2) @ p[1]) @ p[2]).swapaxes(1, 2)
        return cross_entropy(x.mean(1) @ p[3], labels)

    params = [
        floats(mesh, (48, 60), "data", "model"),
        floats(mesh, (36, 72), None, "model"),
        floats(mesh, (72, 36), "model"),
        floats(mesh, (60, 10), "model"),
    ]
    return train(loss, params, floats(mesh, (8, 24, 24, 3), "data"), ints(mesh, (8,), "data"))


def segmentation() -> str:
    mesh = mesh_of(data=2, rows=2, columns=2)

    def loss(p: Tree, x: Tree, labels: Tree) -> Tree:
        x = max_pool(jax.nn.relu(convolve(x, p[0])))
        x = convolve(jax.nn.relu(convolve(x, p[1], dilation=2)), p[2])
        return cross_entropy(x.repeat(2, 1).repeat(2, 2), labels)

    params = [floats(mesh, shape) for shape in [(5, 5, 3, 8), (3, 3, 8, 12), (1, 1, 12, 5)]]
    spec = ("data", "rows", "columns")
    return train(loss, params, floats(mesh, (4, 32, 40, 3), *spec), ints(mesh, (4, 32, 40), *spec))


def gru_language_model() -> str:
    mesh = mesh_of(fsdp=4, model=2)

    def loss(p: Tree, tokens: Tree) -> Tree:
        def cell(h: Tree, x: Tree) -> Tree:
            both = jnp.concatenate([x, h], -1)
            z, r = jax.nn.sigmoid(both @ p["z"]), jax.nn.sigmoid(both @ p["r"])
            h = (1 - z) * h + z * jnp.tanh(jnp.concatenate([x, r * h], -1) @ p["h"])
            return h, h

        states = lax.scan(cell, jnp.zeros((16, 48)), p["embed"][tokens.T[:-1]])[1]
        return cross_entropy(states @ p["head"], tokens.T[1:])

    params = dict.fromkeys("zrh", floats(mesh, (80, 48), "fsdp", "model"))
    params["embed"] = floats(mesh, (200, 32), "fsdp")
    params["head"] = floats(mesh, (48, 200), "fsdp", "model")
    return train(loss, params, ints(mesh, (16, 9), "fsdp"))


def switch_experts() -> str:
    mesh = mesh_of(data=2, expert=2, model=2)

    def loss(p: Tree, x: Tree) -> Tree:
        gate, chosen = lax.top_k(jax.nn.softmax(x @ p["router"]), 1)
        expert = chosen[:, 0]
        slot = jnp.take_along_axis(
            jnp.cumsum(jax.nn.one_hot(expert, 4, dtype="int32"), 0), chosen, 1
        )
        inputs = pin(jnp.zeros((4, 40, 32)).at[expert, slot[:, 0]].add(x), mesh, "expert")
        outputs = jax.nn.silu(inputs @ p["up"]) @ p["down"]
        return jnp.mean((outputs[expert, slot[:, 0]] * gate - x) ** 2)

    params = {
        "router": floats(mesh, (32, 4)),
        "up": floats(mesh, (4, 32, 96), "expert", None, "model"),
        "down": floats(mesh, (4, 96, 32), "expert", "model"),
    }
    return train(loss, params, floats(mesh, (128, 32), ("data", "expert")))


def two_towers() -> str:
    mesh = mesh_of(data=2, model=4)

    def loss(p: Tree, history: Tree, items: Tree, key: Tree) -> Tree:
        user = jnp.tanh(p["items"][history].mean(1) @ p["tower"])
        negatives = p["items"][jax.random.randint(key, (24,), 0, 2048)]
        positive = jnp.sum(user * p["items"][items], -1, keepdims=True)
        return -jax.nn.log_softmax(jnp.concatenate([positive, user @ negatives.T], 1))[:, 0].mean()

    params = {"items": floats(mesh, (2048, 40), "model"), "tower": floats(mesh, (40, 40), "data")}
    return train(loss, params, ints(mesh, (32, 6), "data"), ints(mesh, (32,), "data"), seed(mesh))


def accumulated_momentum() -> str:
    mesh = mesh_of(data=3, model=2)

    def step(p: Tree, momentum: Tree, batches: Tree) -> Tree:
        def add(total: Tree, x: Tree) -> Tree:
            grads = jax.grad(lambda p: jnp.mean((jax.nn.relu(x @ p[0]) @ p[1] - x) ** 2))(p)
            return jax.tree.map(jnp.add, total, grads), None

        def orthogonal(m: Tree) -> Tree:
            m /= jnp.linalg.norm(m)
            return 1.5 * m - 0.5 * (m @ m.T) @ m

        momentum = lax.scan(add, momentum, batches)[0]
        return jax.tree.map(lambda w, m: w - orthogonal(m), p, momentum), momentum

    params = [floats(mesh, (48, 120), None, "model"), floats(mesh, (120, 48), "model")]
    state = [floats(mesh, (48, 120), "data", "model"), floats(mesh, (120, 48), "model", "data")]
    return lower(step, params, state, floats(mesh, (4, 18, 48), None, "data"))


def beam_search() -> str:
    mesh = mesh_of(data=4, model=2)

    def step(embed: Tree, states: Tree, scores: Tree, tokens: Tree, at: Tree) -> Tree:
        totals = scores[..., None] + jax.nn.log_softmax(states @ embed.T)
        scores, best = lax.top_k(totals.reshape(8, -1), 4)
        beam, token = best[..., None] // 256, best % 256
        states = jnp.tanh(jnp.take_along_axis(states, beam, 1) + embed[token])
        tokens = jnp.take_along_axis(tokens, beam, 1)
        return states, scores, lax.dynamic_update_index_in_dim(tokens, token, at, 2)

    beams = floats(mesh, (8, 4, 32), "data", None, "model"), floats(mesh, (8, 4), "data")
    tokens = ints(mesh, (8, 4, 20), "data")
    return lower(step, floats(mesh, (256, 32), "model"), *beams, tokens, ints(mesh, ()))


def shallow_water() -> str:
    mesh = mesh_of(x=2, y=4)

    def step(h: Tree, u: Tree, v: Tree) -> Tree:
        u = u.at[1:-1].add(-0.1 * (h[2:] - h[:-2]))
        v -= 0.1 * (jnp.roll(h, -1, 1) - h)
        h -= 0.1 * (jnp.gradient(u, axis=0) + v - jnp.roll(v, 1, 1))
        smooth = lax.reduce_window(h, 0.0, lax.add, (3, 3), (1, 1), "SAME") / 9
        return smooth, u, v, jnp.abs(jnp.fft.rfft(h, axis=0)).sum(1)

    field = floats(mesh, (48, 80), "x", "y")
    return lower(step, field, field, field)


def graph_attention() -> str:
    mesh = mesh_of(edges=3, heads=2)

    def loss(p: Tree, nodes: Tree, senders: Tree, receivers: Tree, labels: Tree) -> Tree:
        h = jnp.einsum("nf,fhd->nhd", nodes, p["project"])
        score = jnp.exp(jnp.sum(h[senders] * h[receivers], -1))
        weight = score / jax.ops.segment_sum(score, receivers, 90)[receivers]
        mixed = jax.ops.segment_sum(weight[..., None] * h[senders], receivers, 90)
        return cross_entropy(mixed.reshape(90, 32) @ p["head"], labels)

    params = {"project": floats(mesh, (20, 4, 8), None, "heads"), "head": floats(mesh, (32, 7))}
    edges = ints(mesh, (360,), "edges")
    return train(loss, params, floats(mesh, (90, 20)), edges, edges, ints(mesh, (90,), "edges"))


def ring_attention() -> str:
    mesh = mesh_of(data=2, seq=4)
    spec = P("data", "seq")

    def ring(q: Tree, k: Tree, v: Tree) -> Tree:
        def step(state: Tree, _: None) -> Tree:
            total, norm, k, v = state
            weights = jnp.exp(q @ k.swapaxes(1, 2))
            passed = lax.ppermute((k, v), "seq", [(i, (i + 1) % 4) for i in range(4)])
            return (total + weights @ v, norm + weights.sum(-1, keepdims=True), *passed), None

        start = (jnp.zeros_like(q), jnp.zeros_like(q[..., :1]), k, v)
        total, norm, _, _ = lax.scan(step, start, length=4)[0]
        return total / norm

    attention = jax.shard_map(ring, mesh=mesh, in_specs=(spec,) * 3, out_specs=spec)

    def loss(p: Tree, x: Tree) -> Tree:
        return jnp.mean((attention(*(x @ w for w in p[:3])) @ p[3] - x) ** 2)

    params = [floats(mesh, (40, 24), "data")] * 3 + [floats(mesh, (24, 40), None, "data")]
    return train(loss, params, floats(mesh, (4, 64, 40), "data", "seq"))


PROGRAMS: list[Callable[[], str]] = [
    encoder_decoder,
    mixer,
    segmentation,
    gru_language_model,
    switch_experts,
    two_towers,
    accumulated_momentum,
    beam_search,
    shallow_water,
    graph_attention,
    ring_attention,
]

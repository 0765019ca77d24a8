"""The programs on which the prediction of collectives may be tuned."""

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


def sequence_parallel() -> str:
    mesh = mesh_of(data=2, model=4)

    def loss(p: Tree, x: Tree) -> Tree:
        x = pin(x + attend(layer_norm(x), p["qkv"], p["out"]), mesh, "data", "model")
        x = pin(x + jax.nn.gelu(layer_norm(x) @ p["up"]) @ p["down"], mesh, "data", "model")
        return jnp.mean(x * x)

    params = {
        "qkv": [floats(mesh, (64, 8, 16), None, "model")] * 3,
        "out": floats(mesh, (8, 16, 64), "model"),
        "up": floats(mesh, (64, 256), None, "model"),
        "down": floats(mesh, (256, 64), "model"),
    }
    return train(loss, params, floats(mesh, (8, 96, 64), "data", "model"))


def head_exchange() -> str:
    mesh = mesh_of(data=2, seq=3)

    def loss(p: Tree, x: Tree) -> Tree:
        parts = jnp.split(x @ p["qkv"], 3, -1)
        q, k, v = (pin(a.reshape(4, 48, 6, 16), mesh, "data", None, "seq") for a in parts)
        mixed = pin(jax.nn.dot_product_attention(q, k, v, is_causal=True), mesh, "data", "seq")
        return jnp.mean((mixed.reshape(4, 48, 96) @ p["out"] - x) ** 2)

    params = {"qkv": floats(mesh, (96, 288), "data"), "out": floats(mesh, (96, 96), None, "data")}
    return train(loss, params, floats(mesh, (4, 48, 96), "data", "seq"))


def vision_transformer() -> str:
    mesh = mesh_of(data=2, fsdp=2, model=2)

    def loss(p: Tree, images: Tree, labels: Tree) -> Tree:
        x = convolve(images, p["patch"], 4).reshape(16, 16, 64)
        x = jnp.concatenate([jnp.broadcast_to(p["class"], (16, 1, 64)), x], 1) + p["position"]
        x = pin(x, mesh, ("data", "fsdp"))
        x += attend(layer_norm(x), p["qkv"], p["out"])
        return cross_entropy(x[:, 0] @ p["head"], labels)

    params = {
        "patch": floats(mesh, (4, 4, 3, 64), None, None, None, "fsdp"),
        "class": floats(mesh, (1, 1, 64)),
        "position": floats(mesh, (17, 64), None, "fsdp"),
        "qkv": floats(mesh, (3, 64, 4, 8), None, "fsdp", "model"),
        "out": floats(mesh, (4, 8, 64), "model", None, "fsdp"),
        "head": floats(mesh, (64, 20), "fsdp", "model"),
    }
    batch = ("data", "fsdp")
    return train(loss, params, floats(mesh, (16, 16, 16, 3), batch), ints(mesh, (16,), batch))


def spatial_unet() -> str:
    mesh = mesh_of(data=2, rows=4)

    def loss(p: Tree, x: Tree, target: Tree) -> Tree:
        skip = jax.nn.relu(convolve(x, p[0]))
        low = jax.nn.relu(convolve(max_pool(skip), p[1]))
        up = lax.conv_transpose(low, p[2], (2, 2), "SAME")
        return jnp.mean((convolve(jnp.concatenate([up, skip], -1), p[3]) - target) ** 2)

    shapes = [(3, 3, 3, 8), (3, 3, 8, 16), (2, 2, 16, 8), (3, 3, 16, 3)]
    images = floats(mesh, (4, 32, 24, 3), "data", "rows")
    return train(loss, [floats(mesh, shape) for shape in shapes], images, images)


def lstm() -> str:
    mesh = mesh_of(data=2, model=4)

    def loss(p: Tree, xs: Tree) -> Tree:
        def cell(state: Tree, x: Tree) -> Tree:
            h, c = state
            i, f, g, o = jnp.split(x @ p["input"] + h @ p["hidden"] + p["bias"], 4, -1)
            c = jax.nn.sigmoid(f) * c + jax.nn.sigmoid(i) * jnp.tanh(g)
            h = jax.nn.sigmoid(o) * jnp.tanh(c)
            return (h, c), h

        return lax.scan(cell, (jnp.zeros((16, 64)),) * 2, xs)[1].mean()

    params = {
        "input": floats(mesh, (24, 256), None, "model"),
        "hidden": floats(mesh, (64, 256), None, "model"),
        "bias": floats(mesh, (256,), "model"),
    }
    return train(loss, params, floats(mesh, (10, 16, 24), None, "data"))


def sorted_experts() -> str:
    mesh = mesh_of(data=2, expert=4)

    def loss(p: Tree, x: Tree) -> Tree:
        gates = jax.nn.softmax(x @ p["router"])
        order = jnp.argsort(gates.argmax(-1))
        grouped = pin(x[order].reshape(8, 32, 48), mesh, "expert", "data")
        hidden = jax.nn.relu(jnp.einsum("ecm,emh->ech", grouped, p["up"]))
        y = jnp.einsum("ech,ehm->ecm", hidden, p["down"]).reshape(256, 48)
        return jnp.mean((y[jnp.argsort(order)] * gates.max(-1, keepdims=True) - x) ** 2)

    params = {
        "router": floats(mesh, (48, 8)),
        "up": floats(mesh, (8, 48, 96), "expert"),
        "down": floats(mesh, (8, 96, 48), "expert"),
    }
    return train(loss, params, floats(mesh, (256, 48), "data"))


def recommender() -> str:
    mesh = mesh_of(data=4, model=2)

    def loss(p: Tree, dense: Tree, ids: Tree, clicks: Tree) -> Tree:
        found = [table[ids[:, i]].sum(1) for i, table in enumerate(p["tables"])]
        features = jnp.stack([jax.nn.relu(dense @ p["bottom"]), *found], 1)
        pairs = jnp.einsum("bfd,bgd->bfg", features, features)[:, *jnp.triu_indices(4, 1)]
        logits = pairs @ p["top"]
        return jnp.mean(jax.nn.softplus(logits) - clicks * logits)

    tables = [
        floats(mesh, (4096, 32), ("data", "model")),
        floats(mesh, (1024, 32), "model"),
        floats(mesh, (512, 32), None, "model"),
    ]
    params = {"tables": tables, "bottom": floats(mesh, (13, 32)), "top": floats(mesh, (6,))}
    batch = floats(mesh, (64, 13), "data"), ints(mesh, (64, 3, 5), "data")
    return train(loss, params, *batch, floats(mesh, (64,), "data"))


def vocabulary_parallel() -> str:
    mesh = mesh_of(data=4, model=3)

    def loss(p: Tree, tokens: Tree) -> Tree:
        x = layer_norm(jnp.take(p["embed"], tokens[:, :-1], axis=0))
        return cross_entropy(pin(x @ p["head"], mesh, "data", None, "model"), tokens[:, 1:])

    params = {
        "embed": floats(mesh, (768, 64), "model", "data"),
        "head": floats(mesh, (64, 768), "data", "model"),
    }
    return train(loss, params, ints(mesh, (8, 33), "data"))


def factored_optimiser() -> str:
    mesh = mesh_of(fsdp=4, model=2)

    def step(w: Tree, rows: Tree, columns: Tree, x: Tree) -> Tree:
        g = jax.grad(lambda w: jnp.mean(jnp.tanh(x @ w) ** 2))(w)
        rows, columns = 0.9 * rows + (g * g).mean(1), 0.9 * columns + (g * g).mean(0)
        update = g * lax.rsqrt(jnp.outer(rows / rows.mean(), columns))
        return w - update * jnp.linalg.norm(w) / jnp.linalg.norm(update), rows, columns

    state = floats(mesh, (128, 192), "fsdp", "model"), floats(mesh, (128,)), floats(mesh, (192,))
    return lower(step, *state, floats(mesh, (32, 128), "fsdp"))


def dropout_remat() -> str:
    mesh = mesh_of(data=2, fsdp=2, model=2)
    batch = ("data", "fsdp")

    def block(x: Tree, layer: Tree) -> Tree:
        (up, down), key = layer
        h = jax.nn.gelu(layer_norm(x) @ up)
        h = jnp.where(jax.random.bernoulli(key, 0.9, h.shape), h / 0.9, 0)
        return pin(x + h @ down, mesh, batch), None

    def loss(p: Tree, x: Tree, key: Tree) -> Tree:
        return jnp.mean(lax.scan(jax.checkpoint(block), x, (p, jax.random.split(key, 3)))[0] ** 2)

    up = floats(mesh, (3, 64, 160), None, "fsdp", "model")
    down = floats(mesh, (3, 160, 64), None, "model", "fsdp")
    return train(loss, (up, down), floats(mesh, (48, 64), batch), seed(mesh))


def top_k_decoding() -> str:
    mesh = mesh_of(data=2, model=4)

    def decode(embed: Tree, w: Tree, tokens: Tree, key: Tree) -> Tree:
        def step(i: Tree, tokens: Tree) -> Tree:
            logits = jnp.tanh(embed[tokens[:, i]] @ w) @ embed.T
            best, ids = lax.top_k(logits, 8)
            choice = jax.random.categorical(jax.random.fold_in(key, i), best)
            return tokens.at[:, i + 1].set(jnp.take_along_axis(ids, choice[:, None], 1)[:, 0])

        return lax.fori_loop(0, 15, step, tokens)

    weights = floats(mesh, (1024, 64), "model"), floats(mesh, (64, 64), None, "model")
    return lower(decode, *weights, ints(mesh, (8, 16), "data"), seed(mesh))


def heat_stencil() -> str:
    mesh = mesh_of(x=3, y=2)

    def solve(u: Tree) -> Tree:
        def step(_: Tree, u: Tree) -> Tree:
            p = jnp.pad(u, 1)
            return u + 0.1 * (p[2:, 1:-1] + p[:-2, 1:-1] + p[1:-1, 2:] + p[1:-1, :-2] - 4 * u)

        u = lax.fori_loop(0, 20, step, u)
        return u, jnp.abs(jnp.diff(u, axis=0)).max()

    return lower(solve, floats(mesh, (96, 64), "x", "y"))


def periodic_waves() -> str:
    mesh = mesh_of(x=4, y=2)

    def step(u: Tree, v: Tree) -> Tree:
        around = sum(jnp.roll(u, shift, axis) for shift in (1, -1) for axis in (0, 1))
        v += 0.1 * (around - 4 * u)
        u = (u + v).at[0].set(0.0)
        return u, v, jnp.mean((u - u[::-1]) ** 2), u[::2, ::2]

    field = floats(mesh, (64, 48), "x", "y")
    return lower(step, field, field)


def spectral_solver() -> str:
    mesh = mesh_of(x=2, y=4)

    def solve(density: Tree, kernel: Tree) -> Tree:
        potential = jnp.fft.ifft2(jnp.fft.fft2(density) * kernel).real
        return potential, jnp.abs(jnp.fft.rfft(potential)).mean((0, 1))

    return lower(solve, floats(mesh, (4, 32, 64), "x", "y"), floats(mesh, (32, 64), "y"))


def graph_network() -> str:
    mesh = mesh_of(data=4, model=2)

    def loss(p: Tree, nodes: Tree, senders: Tree, receivers: Tree) -> Tree:
        messages = jax.nn.relu(jnp.concatenate([nodes[senders], nodes[receivers]], -1) @ p["edge"])
        degree = jax.ops.segment_sum(jnp.ones(512), receivers, 128)
        pooled = jax.ops.segment_sum(messages, receivers, 128) / (degree[:, None] + 1)
        return jnp.mean((pooled @ p["node"] - nodes) ** 2)

    params = {
        "edge": floats(mesh, (48, 40), None, "model"),
        "node": floats(mesh, (40, 24), "model"),
    }
    edges = ints(mesh, (512,), "data")
    return train(loss, params, floats(mesh, (128, 24), "data"), edges, edges)


def pipeline() -> str:
    mesh = mesh_of(data=2, stage=4)

    def loss(w: Tree, batches: Tree) -> Tree:
        stage, carried, total = lax.axis_index("stage"), jnp.zeros_like(batches[0]), jnp.zeros(())
        for tick in range(5):
            y = jnp.tanh(jnp.where(stage == 0, batches[tick % 2], carried) @ w[0])
            total += jnp.where(stage == 3, jnp.mean(y * y), 0)
            carried = lax.ppermute(y, "stage", [(i, i + 1) for i in range(3)])
        return lax.psum(total, ("data", "stage"))

    staged = jax.shard_map(loss, mesh=mesh, in_specs=(P("stage"), P(None, "data")), out_specs=P())
    return train(
        staged, floats(mesh, (4, 32, 32), "stage"), floats(mesh, (2, 16, 32), None, "data")
    )


def mismatched_mlp() -> str:
    mesh = mesh_of(a=2, b=3, c=2)

    def loss(p: Tree, x: Tree, labels: Tree) -> Tree:
        h = pin(jax.nn.relu(x @ p[0]), mesh, "c", "a")
        return cross_entropy(pin(jnp.tanh(h @ p[1]), mesh, ("b", "a")) @ p[2], labels)

    params = [
        floats(mesh, (48, 96), "a", "b"),
        floats(mesh, (96, 72), ("b", "c")),
        floats(mesh, (72, 12), "c", "a"),
    ]
    return train(loss, params, floats(mesh, (24, 48), "a", "c"), ints(mesh, (24,), "b"))


def residual_network() -> str:
    mesh = mesh_of(data=4, model=2)

    def loss(p: Tree, x: Tree, labels: Tree) -> Tree:
        x = convolve(x, p[0], 2)
        x = max_pool(jax.nn.relu((x - x.mean((0, 1, 2))) / (x.std((0, 1, 2)) + 1e-5)), 3)
        x += convolve(jax.nn.relu(convolve(x, p[1])), p[2])
        return cross_entropy(x.mean((1, 2)) @ p[3], labels)

    params = [
        floats(mesh, (5, 5, 3, 16), None, None, None, "data"),
        floats(mesh, (3, 3, 16, 24), None, None, "data", "model"),
        floats(mesh, (3, 3, 24, 16), None, None, "model", "data"),
        floats(mesh, (16, 10), "data"),
    ]
    return train(loss, params, floats(mesh, (16, 24, 24, 3), "data"), ints(mesh, (16,), "data"))


def long_cache() -> str:
    mesh = mesh_of(data=2, seq=4)

    def decode(w: Tree, keys: Tree, values: Tree, x: Tree, at: Tree, lengths: Tree) -> Tree:
        q, k, v = jnp.einsum("bm,nmd->nbd", x, w)
        keys = lax.dynamic_update_slice_in_dim(keys, k[:, None], at, 1)
        values = values.at[jnp.arange(8), lengths].set(v)
        weights = jax.nn.softmax(jnp.einsum("bd,btd->bt", q, keys))
        recent = lax.dynamic_slice_in_dim(values, at - 16, 16, 1).mean(1)
        return jnp.einsum("bt,btd->bd", weights, values) + recent, keys, values

    cache, w = floats(mesh, (8, 256, 32), "data", "seq"), floats(mesh, (3, 64, 32), None, "seq")
    positions = ints(mesh, ()), ints(mesh, (8,), "data")
    return lower(decode, w, cache, cache, floats(mesh, (8, 64), "data"), *positions)


def contrastive() -> str:
    mesh = mesh_of(data=4, model=2)

    def loss(p: Tree, images: Tree, texts: Tree) -> Tree:
        a, b = images @ p[0], texts @ p[1]
        a, b = (v / jnp.linalg.norm(v, axis=-1, keepdims=True) for v in (a, b))
        logits = a @ b.T
        return cross_entropy(logits, jnp.arange(64)) - jnp.diag(jax.nn.log_softmax(logits, 0)).sum()

    params = [floats(mesh, (96, 32), None, "model"), floats(mesh, (80, 32), "data", "model")]
    return train(loss, params, floats(mesh, (64, 96), "data"), floats(mesh, (64, 80), "data"))


def audio_convolution() -> str:
    mesh = mesh_of(data=2, time=4)

    def loss(p: Tree, x: Tree) -> Tree:
        h = x
        for dilation, kernel in zip((1, 4), p, strict=True):
            padding, order = [(2 * dilation, 0)], ("NWC", "WIO", "NWC")
            h = jnp.tanh(
                lax.conv_general_dilated(h, kernel, (1,), padding, None, (dilation,), order)
            )
        return jnp.mean((jnp.cumsum(h, 1)[:, :-1] - x[:, 1:]) ** 2)

    return train(loss, [floats(mesh, (3, 12, 12))] * 2, floats(mesh, (4, 128, 12), "data", "time"))


def particle_filter() -> str:
    mesh = mesh_of(chains=2, particles=4)

    def step(x: Tree, seen: Tree, key: Tree) -> Tree:
        x += jax.random.normal(key, x.shape)
        weights = jax.nn.softmax(-jnp.sum((x - seen) ** 2, -1))
        ranked = jnp.argsort(weights, 1)
        kept = jnp.take_along_axis(x, ranked[:, 128:, None], 1)
        counts = jnp.zeros(10).at[(weights * 10).astype("int32")].add(1)
        return jnp.concatenate([kept, kept], 1), counts, jnp.median(x[..., 0], 1)

    particles = floats(mesh, (4, 256, 3), "chains", "particles")
    return lower(step, particles, floats(mesh, (3,)), seed(mesh))


PROGRAMS: list[Callable[[], str]] = [
    sequence_parallel,
    head_exchange,
    vision_transformer,
    spatial_unet,
    lstm,
    sorted_experts,
    recommender,
    vocabulary_parallel,
    factored_optimiser,
    dropout_remat,
    top_k_decoding,
    heat_stencil,
    periodic_waves,
    spectral_solver,
    graph_network,
    pipeline,
    mismatched_mlp,
    residual_network,
    long_cache,
    contrastive,
    audio_convolution,
    particle_filter,
]

"""Makes graphs that differ in whether a default Session runs them: calls that Grappler does or
does not inline, ops that XLA does or does not have to compile, and graph versions."""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import tensorflow as tf

v1 = tf.compat.v1
Op = Callable[[Any], Any]
MARK = "/device:CPU:2"


def function(body: Callable[..., Any], **options: Any) -> Any:
    return tf.function(body, autograph=False, **options)


def pruned(inner: Op) -> Op:
    return lambda x: [inner(x), tf.cos(x)][1]


def printing(x: Any) -> Any:
    tf.print(x, output_stream="file:///dev/null")
    return x


def mapping(inner: Op) -> Op:
    convert = tf.autograph.experimental.do_not_convert
    return lambda x: tf.data.Dataset.from_tensors(x).map(convert(inner)).get_single_element()


def plain_call(inner: Op, **options: Any) -> Op:
    return function(lambda x: inner(x) + 1.0, **options)  # type: ignore[no-any-return]


WRAPPERS: dict[str, Callable[[Op], Op]] = {
    "call": plain_call,
    "kept": lambda f: plain_call(f, experimental_attributes={"_noinline": True}),
    "variant": lambda f: plain_call(f, experimental_attributes={"api_implements": "one"}),
    "printing": lambda f: plain_call(lambda x: printing(f(x))),
    "random": lambda f: plain_call(lambda x: f(x) + tf.random.uniform([])),
    "compiled": lambda f: plain_call(f, jit_compile=True),
    "branch": lambda f: lambda x: tf.cond(x > 0.0, lambda: f(x), lambda: x),
    "loop": lambda f: (
        lambda x: tf.while_loop(lambda i, _: i < 2, lambda i, y: [i + 1, f(y)], [0, x])[1]
    ),
    "dataset": mapping,
    "pruned": lambda f: plain_call(pruned(f)),
}


def requesting(x: Any) -> Any:
    with tf.device(MARK):
        return tf.sin(x)


def through_text(x: Any) -> Any:
    return tf.strings.to_number(tf.as_string(x))


COMPILED_BODIES: dict[str, Op] = {
    "text": through_text,
    "constant": lambda x: x + through_text(tf.constant(1.0)),
    "shape": lambda x: x + through_text(tf.raw_ops.Size(input=x)),
    "unused-result": lambda x: function(lambda y: (through_text(y), y + 1.0))(x)[1],
    "unused-argument": lambda x: function(lambda _, y: y + 1.0)(through_text(x), x),
    "assertion": pruned(lambda x: tf.debugging.assert_less(x, 9.0)),
    "poisson": pruned(lambda x: tf.random.poisson([], x)),
    "determinant": lambda x: tf.linalg.det([[x]]),
    "unique": lambda x: tf.unique(tf.stack([x, x]))[0][0],
}


def graph_of(op: Op) -> Any:
    with tf.Graph().as_default() as graph:
        tf.identity(op(v1.placeholder_with_default(1.0, [], name="x")), name="result")
        v1.global_variables_initializer()
    return graph.as_graph_def()


def nodes_of(graph: Any) -> Iterator[Any]:
    return itertools.chain(graph.node, *(each.node_def for each in graph.library.function))


def requests() -> Iterator[tuple[str, Any]]:
    """A request for an absent device or job, within each pair of wrappers."""
    for outer, inner in itertools.product(WRAPPERS, repeat=2):
        marked = graph_of(WRAPPERS[outer](WRAPPERS[inner](requesting)))
        for name, device in [("gpu", "/device:GPU:0"), ("job", "/job:ps")]:
            graph = v1.GraphDef.FromString(marked.SerializeToString())
            for node in nodes_of(graph):
                if node.device == MARK:
                    node.device = device
            yield f"{outer}-{inner}-{name}", graph


def compilations() -> Iterator[tuple[str, Any]]:
    for name, wrapper in itertools.product(COMPILED_BODIES, ["call", "branch", "loop", "pruned"]):
        body = WRAPPERS[wrapper](COMPILED_BODIES[name])
        yield f"xla-{wrapper}-{name}", graph_of(WRAPPERS["compiled"](body))


def versions() -> Iterator[tuple[str, Any]]:
    own = tf.version.GRAPH_DEF_VERSION
    for field, step in itertools.product(["producer", "min_consumer", "bad_consumers"], [0, 1]):
        graph = graph_of(tf.sin)
        value = [own + step] if field == "bad_consumers" else own + step
        graph.versions.CopyFrom(type(graph.versions)(**{field: value}))
        yield f"{field}-{step}", graph
    for wrapper, producer in itertools.product(["branch", "call", "pruned"], [12, 13]):
        graph = graph_of(WRAPPERS[wrapper](lambda x: tf.linalg.inv([[x]])[0, 0]))
        graph.versions.producer = producer
        for node in nodes_of(graph):
            if node.op == "MatrixInverse":
                node.op = "BatchMatrixInverse"
        yield f"removed-{wrapper}-{producer}", graph


def write_graphs(folder: Path) -> Iterator[Path]:
    for name, graph in itertools.chain(requests(), compilations(), versions()):
        path = folder / f"{name}.pbtxt"
        path.write_text(str(graph))
        yield path

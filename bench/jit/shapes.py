"""Placed graphs that strain one part of the pass each. A shape adds about `nodes` nodes.

`DeepCopy` stands for any op that XLA cannot compile.
"""

from collections.abc import Callable

from graphs import Graph, after


def chain(g: Graph, nodes: int) -> None:
    """One cluster, with no other neighbours."""
    g.chain("n", nodes, g.feed("x"))


def fan(g: Graph, nodes: int) -> None:
    """One op feeds all others, each of which also has an input of its own, and one sums them."""
    hub = g.op("hub", "Neg", g.feed("x"))
    arms = [g.op(f"arm{i}", "Mul", hub, g.feed(f"in{i}")) for i in range(nodes // 2)]
    g.op("sum", "AddN", *arms, N=len(arms))


def variables(g: Graph, nodes: int) -> None:
    """Each variable is read after the last was written, so the unsafe pairs are quadratic."""
    value = g.feed("x")
    waits: list[str] = []
    for i in range(nodes // 4):
        handle = g.var(f"v{i}")
        value = g.op(f"add{i}", "AddV2", value, g.access(f"read{i}", "Read", handle, *waits))
        waits = [after(g.access(f"write{i}", "Assign", handle, value))]


def residuals(g: Graph, nodes: int) -> None:
    """Each skip connection passes an op that cannot be compiled, so its merge closes a cycle."""
    value = g.feed("x")
    for i in range(nodes // 5):
        inner = g.op(f"opaque{i}", "DeepCopy", g.chain(f"n{i}_", 3, value))
        value = g.op(f"add{i}", "AddV2", value, inner)


def conditions(g: Graph, nodes: int) -> None:
    """Conditionals in a row, each with a predicate of its own."""
    value = g.feed("x")
    for i in range(nodes // 11):
        switch = g.op(f"switch{i}", "Switch", value, g.op(f"less{i}", "Less", value, "x"))
        arms = [g.chain(f"arm{i}_{port}_", 4, f"{switch}:{port}") for port in (0, 1)]
        value = g.op(f"merge{i}", "Merge", *arms, N=2)


def loops(g: Graph, nodes: int) -> None:
    """Loops in a row. Each one's vertex starts with a rank above those of all nodes."""
    value = g.feed("x")
    for i in range(nodes // 50):
        (result,) = g.loop(f"w{i}", [value], lambda ins: [g.chain(f"{ins[0]}_", 37, ins[0])])
        value = g.chain(f"between{i}_", 4, result)


def summaries(g: Graph, nodes: int) -> None:
    """Layers with an input and an output outside the cluster, which drags all its inputs along."""
    value = g.feed("x")
    for i in range(nodes // 20):
        value = g.chain(f"n{i}_", 17, g.op(f"mul{i}", "Mul", value, g.feed(f"in{i}")))
        g.op(f"summary{i}", "DeepCopy", value)


SHAPES: dict[str, Callable[[Graph, int], None]] = {
    shape.__name__: shape
    for shape in (chain, fan, variables, residuals, conditions, loops, summaries)
}

"""Seeded random graphs. They extend the generator in the corpus, which must be on the path."""

import random
from pathlib import Path
from typing import Any

from common import Builder, set_attr, write_graph
from random_graphs import Mixer, build

KINDS = ["float", "float", "resource", "int32", "string_list", "dataset"]
DEEPEST_NESTING = 2


def dtype(kind: str) -> str:
    return "variant" if kind in ("string_list", "dataset") else kind


class Functional:
    """Adds If, Case, While and calls, which TensorFlow may lower before it places a graph."""

    def __init__(self, mixer: Any, depth: int) -> None:
        self.mixer = mixer
        self.rng: random.Random = mixer.rng
        self.depth = depth

    def fill(self, count: int) -> None:
        m = self.mixer
        steps = [m.arithmetic, m.identity, m.metadata, m.resource, m.resource, self.accumulate]
        if self.depth < DEEPEST_NESTING:
            steps += [self.branch, self.case, self.loop, self.call]
        for step in self.rng.choices(steps, k=count):
            step()

    def kinds(self) -> list[str]:
        return self.rng.choices(KINDS, k=self.rng.randint(1, 3))

    def function(self, inputs: list[str], outputs: list[str], *, is_loop: bool = False) -> str:
        name = f"f_{self.mixer.name()}"
        arguments = {f"a{i}": kind for i, kind in enumerate(inputs)}
        body = self.mixer.g.function(name, **{a: dtype(kind) for a, kind in arguments.items()})
        inner = Mixer(self.rng, body, self.mixer.cluster, f"{name}_")
        inner.pin /= 2
        for argument, kind in arguments.items():
            inner.pool[kind].append(argument)
        Functional(inner, self.depth + 1).fill(self.rng.randint(0, 3))
        results = [
            f"a{i}" if is_loop and kind == "resource" else inner.get(kind)
            for i, kind in enumerate(outputs)
        ]
        body.returns(*zip(results, map(dtype, outputs), strict=True))
        return name

    def add(self, op: str, inputs: list[str], outputs: list[str], **attributes: object) -> Any:
        """Adds a node, offers its outputs to later ones and returns its NodeDef."""
        first = self.mixer.add(outputs[0], op, *inputs, **attributes)
        stem = first.removesuffix(":0")
        for port, kind in enumerate(outputs[1:], start=1):
            self.mixer.pool[kind].append(f"{stem}:{port}")
        return self.mixer.g.nodes[-1]

    def signature(self, inputs: list[str], outputs: list[str]) -> dict[str, object]:
        return {"Tin": [*map(dtype, inputs)], "Tout": [*map(dtype, outputs)]}

    def tensors(self, kinds: list[str]) -> list[str]:
        return [self.mixer.get(kind) for kind in kinds]

    def mark(self, node: Any, attribute: str, chance: float) -> None:
        set_attr(node.attr[attribute], "bool", self.rng.random() < chance)

    def branch(self) -> None:
        inputs, outputs = self.kinds(), self.kinds()
        node = self.add(
            "If",
            self.tensors(["bool", *inputs]),
            outputs,
            Tcond="bool",
            then_branch=self.function(inputs, outputs),
            else_branch=self.function(inputs, outputs),
            **self.signature(inputs, outputs),
        )
        self.mark(node, "_lower_using_switch_merge", 0.85)

    def case(self) -> None:
        inputs, outputs = self.kinds(), self.kinds()
        branches = [self.function(inputs, outputs) for _ in range(self.rng.randint(2, 3))]
        tensors = self.tensors(["int32", *inputs])
        node = self.add("Case", tensors, outputs, **self.signature(inputs, outputs))
        for branch in branches:
            node.attr["branches"].list.func.add(name=branch)
        self.mark(node, "_lower_using_switch_merge", 0.85)

    def loop(self) -> None:
        kinds = ["float", *self.kinds()]
        node = self.add(
            "While",
            self.tensors(kinds),
            kinds,
            T=[*map(dtype, kinds)],
            cond=self.function(kinds, ["bool"]),
            body=self.function(kinds, kinds, is_loop=True),
        )
        self.mark(node, "_lower_using_switch_merge", 0.85)

    def call(self) -> None:
        inputs, outputs = self.kinds(), self.kinds()
        node = self.add(
            "StatefulPartitionedCall",
            self.tensors(inputs),
            outputs,
            f=self.function(inputs, outputs),
            **self.signature(inputs, outputs),
        )
        self.mark(node, "_lower_as_multi_device_function", 0.4)

    def accumulate(self) -> None:
        op = self.rng.choice(["AccumulateNV2", "ParallelConcat"])
        self.add(op, self.tensors(["float", "float"]), ["float"], N=2, shape=[2])


def write_rule_graph(seed: int, file: Path) -> str:
    """Writes a graph that mixes the Placer's rules, and returns the name of its cluster."""
    graph, cluster = build(seed)
    write_graph(graph, file)
    return str(cluster)


def write_functional_graph(seed: int, file: Path) -> str:
    """Writes a graph with functional control flow, and returns the name of its cluster."""
    rng = random.Random(seed)
    cluster = rng.choice(["gpu4", "gpu4", "ps2_worker2", "cpu4"])
    mixer = Mixer(rng, Builder(), cluster)
    Functional(mixer, 0).fill(rng.randint(2, 8))
    write_graph(mixer.g.graph, file)
    return cluster

"""Writes MLIR text for the generators."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

DATA = "tensor<f32>"
FLAG = "tensor<i1>"
SIZE = "tensor<i32>"
KEY = "tensor<3x!tf_type.string>"
HANDLE = "tensor<!tf_type.resource<tensor<f32>>>"
CONTROL = "!tf_executor.control"
CALL = 'config = "", config_proto = "", executor_type = ""'


@dataclass(frozen=True)
class Value:
    name: str
    type: str


def device(kind: str, number: int = 0) -> str:
    return f"/job:w/replica:0/task:0/device:{kind}:{number}"


def on(name: str | None, key: str = "device") -> str:
    """Returns the attribute that sets a device, or nothing for None."""
    return "" if name is None else f'{key} = "{name}"'


def names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.type for value in values)


def typed(values: Sequence[Value]) -> str:
    return f"{names(values)} : {types(values)}" if values else ""


def dictionary(entries: Sequence[str]) -> str:
    return "{" + ", ".join(filter(None, entries)) + "}"


@dataclass
class Block:
    """A list of ops. Blocks that come from one another number their values together."""

    counter: Iterator[int] = field(default_factory=itertools.count)
    lines: list[str] = field(default_factory=list)
    arguments: list[Value] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)

    def nested(self) -> "Block":
        return Block(self.counter)

    def fresh(self, kind: str) -> Value:
        return Value(f"%v{next(self.counter)}", kind)

    def argument(self, kind: str, *attributes: str) -> Value:
        value = self.fresh(kind)
        self.arguments.append(value)
        suffix = f" {dictionary(attributes)}" if any(attributes) else ""
        self.parameters.append(f"{value.name}: {kind}{suffix}")
        return value

    def custom(self, text: str, results: Sequence[str] = ()) -> list[Value]:
        values = [self.fresh(kind) for kind in results]
        self.lines.append(f"{names(values)} = {text}" if values else text)
        return values

    def op(
        self,
        name: str,
        operands: Sequence[Value],
        results: Sequence[str],
        *attributes: str,
        regions: Sequence["Block"] = (),
    ) -> list[Value]:
        return self.custom(generic(name, operands, results, attributes, regions), results)

    def island(
        self,
        name: str,
        operands: Sequence[Value],
        results: Sequence[str],
        *attributes: str,
        after: Sequence[Value] = (),
    ) -> list[Value]:
        """Adds an island that wraps one op. The last result is its control."""
        waits = f"({names(after)})" if after else ""
        inner = generic(name, operands, results, attributes, ())
        return self.custom(f"tf_executor.island{waits} wraps {inner}", [*results, CONTROL])

    def graph(self, body: "Block", fetched: Sequence[Value]) -> list[Value]:
        body.custom(f"tf_executor.fetch {typed(fetched)}")
        results = [value.type for value in fetched if value.type != CONTROL]
        return self.custom(f"tf_executor.graph {body.braced()}", results)

    def launch(
        self, body: "Block", name: str, results: Sequence[Value], *attributes: str
    ) -> list[Value]:
        body.custom(f"tf_device.return {typed(results)}")
        kinds = [value.type for value in results]
        return self.op("tf_device.launch", [], kinds, on(name), *attributes, regions=[body])

    def yielding(self, values: Sequence[Value]) -> "Block":
        self.op("tf.Yield", values, [])
        return self

    def braced(self, label: str = "") -> str:
        return "\n".join(["{" + label, *self.lines, "}"])

    def region(self) -> str:
        return self.braced(f"\n^bb0({', '.join(self.parameters)}):" if self.parameters else "")

    def function(self, name: str, results: Sequence[Value]) -> str:
        self.custom(f"func.return {typed(results)}")
        header = f"@{name}({', '.join(self.parameters)}) -> ({types(results)})"
        return f"func.func {'' if name == 'main' else 'private '}{header} {self.braced()}\n"


def generic(
    name: str,
    operands: Sequence[Value],
    results: Sequence[str],
    attributes: Sequence[str],
    regions: Sequence[Block],
) -> str:
    bodies = f" ({', '.join(block.region() for block in regions)})" if regions else ""
    signature = f"({types(operands)}) -> ({', '.join(results)})"
    return f'"{name}"({names(operands)}){bodies} {dictionary(attributes)} : {signature}'

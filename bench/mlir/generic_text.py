"""Finds the values in what `mlir-opt --mlir-print-op-generic` prints, and adds text beside them.

That form has a line for each op or block header, and gives no two values of a module one name.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

OP = re.compile(r'\s*(?:(%\w+)(?::(\d+))? = )?"([\w.$]+)"\([^)]*\)(\[)?')
ARGUMENT = re.compile(r"%\w+(?=: )")


@dataclass
class Op:
    name: str
    results: list[str]
    parent: "Op | None"
    has_successors: bool
    first_line: int
    last_line: int
    # The names of each block's arguments, by the line of its header.
    blocks: dict[int, list[str]] = field(default_factory=dict)

    def is_within(self, test: Callable[["Op"], bool]) -> bool:
        op: Op | None = self
        while op and not test(op):
            op = op.parent
        return op is not None


@dataclass(frozen=True)
class Value:
    name: str
    owner: Op
    is_argument: bool
    # The line after which the value can first be used.
    line: int

    @property
    def holder(self) -> Op | None:
        """The op in whose region the value is defined."""
        return self.owner if self.is_argument else self.owner.parent

    def __str__(self) -> str:
        return f"{self.name} ({'argument of ' if self.is_argument else ''}{self.owner.name})"


class Module:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.ops: list[Op] = []
        around: list[Op] = []
        for number, line in enumerate(self.lines):
            if match := OP.match(line):
                name, count, kind, successors = match.groups()
                results = [f"{name}#{i}" for i in range(int(count))] if count else [name]
                parent = around[-1] if around else None
                op = Op(kind, results if name else [], parent, bool(successors), number, number)
                self.ops.append(op)
                if line.endswith("({"):
                    around.append(op)
            elif line.lstrip().startswith("^"):
                around[-1].blocks[number] = ARGUMENT.findall(line)
            elif line.lstrip().startswith("})"):
                around.pop().last_line = number

    def values(self) -> list[Value]:
        values = []
        for op in self.ops:
            values += [Value(name, op, False, op.last_line) for name in op.results]
            for line, names in op.blocks.items():
                values += [Value(name, op, True, line) for name in names]
        return values

    def with_lines(self, after: list[tuple[int, str]]) -> str:
        lines = list(self.lines)
        for number, text in after:
            lines[number] += "\n" + text
        return "\n".join(lines)


def can_probe(value: Value) -> bool:
    """Says whether MLIR's verifier allows an op with effects just after the value."""
    closed = (
        "vector.mask",
        "memref.generic_atomic_rmw",
        "llvm.mlir.global",
        "llvm.mlir.alias",
        "scf.forall.in_parallel",
    )
    if value.holder is None or (value.owner.has_successors and not value.is_argument):
        return False
    return value.owner.name != "llvm.landingpad" and not value.holder.is_within(
        lambda op: op.name in closed or op.name == "linalg.contract"
    )

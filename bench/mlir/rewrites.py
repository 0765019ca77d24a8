"""Finds out which values a pass of mlir-opt makes constant, and which it removes."""

import re
from dataclasses import dataclass

from claims import Facts, integers, width_of
from generic_text import ARGUMENT, Module, Value, can_probe
from mlir_tools import FAILED, mlir_opt

LITERALS = ("arith.constant", "index.constant", "index.bool.constant", "llvm.mlir.constant")
PROBE = re.compile(r'"probe.value"\((\S+)\) \{name = "(\S+)"\}')
VALUE = re.compile(r"<\{value = (.*?)\}>")
LABEL = re.compile(r'loc\("(%[\w#]+)"\)')


def folded(
    module: Module, facts: dict[str, Facts], option: str
) -> list[tuple[Value, list[int]]] | None:
    """Returns the integer values that become literals, with their elements; None on failure.

    Each value is given a user that no pass knows, and so none removes.
    """
    probed = {
        value.name: value
        for value in module.values()
        if width_of(facts[value.name].type) and can_probe(value)
        if value.owner.name not in LITERALS
    }
    if not probed:
        return []
    probes = [
        (value.line, f'"probe.value"({name}) {{name = "{name}"}} : ({facts[name].type}) -> ()')
        for name, value in probed.items()
    ]
    text = mlir_opt(module.with_lines(probes), option)
    if text.startswith(FAILED):
        return None
    after = Module(text)
    literals = {
        op.results[0]: integers(match.group(1))
        for op in after.ops
        if op.name in LITERALS and (match := VALUE.search(after.lines[op.first_line]))
    }
    found = {name: literals.get(operand) for operand, name in PROBE.findall(text)}
    return [(probed[name], numbers) for name, numbers in found.items() if numbers]


@dataclass(frozen=True)
class Removal:
    """That `count` of the values are gone. A pass that drops some results does not say which."""

    values: list[Value]
    count: int


def removed(module: Module) -> list[Removal] | None:
    """Returns what --remove-dead-values removes; None on failure."""
    text = mlir_opt(
        labelled(module),
        "--remove-dead-values",
        "--mlir-print-debuginfo",
        "--mlir-print-local-scope",
    )
    if text.startswith(FAILED):
        return None
    after = Module(text)
    kept = dict.fromkeys(LABEL.findall(text), 1)
    for op in after.ops:
        for label in LABEL.findall(after.lines[op.last_line]):
            kept[label] = len(op.results)
    groups: dict[str, list[Value]] = {}
    for value in module.values():
        label = value.name if value.is_argument else value.owner.results[0]
        groups.setdefault(label, []).append(value)
    removals = [Removal(group, len(group) - kept.get(name, 0)) for name, group in groups.items()]
    return [removal for removal in removals if removal.count > 0]


def labelled(module: Module) -> str:
    """Gives each block argument its name as a location, and each op that of its first result."""
    lines = list(module.lines)
    for op in module.ops:
        if op.results:
            lines[op.last_line] += f' loc("{op.results[0]}")'
        for number, names in op.blocks.items():
            if names:
                head, *types = ARGUMENT.split(lines[number].rpartition("):")[0])
                arguments = (
                    f'{name}{kind.removesuffix(", ")} loc("{name}")'
                    for name, kind in zip(names, types, strict=True)
                )
                lines[number] = f"{head}{', '.join(arguments)}):"
    return "\n".join(lines)

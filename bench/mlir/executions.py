"""Runs a program with mlir-runner, and records the least and greatest number of each value."""

import re
from dataclasses import dataclass

from claims import FLOAT_CODES, Facts, width_of
from generic_text import Module, Op, Value, can_probe
from mlir_tools import FAILED, MLIR, mlir_opt, run

LOWERING = [
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--convert-linalg-to-loops",
    "--convert-bufferization-to-memref",
    "--lower-vector-mask",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf",
    "--expand-realloc",
    "--expand-strided-metadata",
    "--lower-affine",
    "--scf-forall-to-for",
    "--convert-scf-to-cf",
    "--arith-expand",
    "--convert-complex-to-standard",
    "--convert-vector-to-llvm",
    "--convert-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
ENTRY = re.compile(r'function_type = \(\) -> (.*?), sym_name = "(main|entry)"')
LLVM_ENTRY = re.compile(r'!llvm.func<(\w+) \(\)>.*sym_name = "(main|entry)"')
VECTOR = re.compile(r"vector<\d+x(i\d+)>")
RECORDER = """
memref.global "private" @probe_lows : {table} = dense<9223372036854775807>
memref.global "private" @probe_highs : {table} = dense<-9223372036854775808>
func.func private @probe(%id: index, %number: i64) {{
  %lows = memref.get_global @probe_lows : {table}
  %highs = memref.get_global @probe_highs : {table}
  %low = memref.load %lows[%id] : {table}
  %high = memref.load %highs[%id] : {table}
  %lower = arith.minsi %low, %number : i64
  %higher = arith.maxsi %high, %number : i64
  memref.store %lower, %lows[%id] : {table}
  memref.store %higher, %highs[%id] : {table}
  return
}}
func.func @probe_main() {{
  {call}
  %lows = memref.get_global @probe_lows : {table}
  %highs = memref.get_global @probe_highs : {table}
  vector.print punctuation <newline>
  affine.for %id = 0 to {count} {{
    %low = memref.load %lows[%id] : {table}
    %high = memref.load %highs[%id] : {table}
    vector.print %low : i64
    vector.print %high : i64
  }}
  return
}}"""


@dataclass(frozen=True)
class Observation:
    """A value that a run computed. A float is observed as its bits, and most types not at all."""

    value: Value
    extremes: list[int]


def entry_call(module: Module) -> str | None:
    """Returns a call of the module's public `main` or `entry`, if it has one with no arguments."""
    for op in module.ops:
        line = module.lines[op.first_line]
        if op.parent is not module.ops[0] or 'sym_visibility = "private"' in line:
            continue
        if op.name == "func.func" and (match := ENTRY.search(line)):
            return f"func.call @{match.group(2)}() : () -> {match.group(1)}"
        if op.name == "llvm.func" and (match := LLVM_ENTRY.search(line)):
            return f"llvm.call @{match.group(2)}() : () -> {match.group(1).replace('void', '()')}"
    return None


def observe(module: Module, facts: dict[str, Facts], call: str) -> list[Observation] | str:
    """Returns what one run computes, or why there was none."""
    values = [
        value
        for value in module.values()
        if can_probe(value) and value.holder and not value.holder.is_within(runs_elsewhere)
    ]
    table = f"memref<{len(values)}xi64>"
    added = [(it.line, probe(i, it.name, facts[it.name].type)) for i, it in enumerate(values)]
    recorder = RECORDER.format(table=table, call=call, count=len(values))
    lowered = mlir_opt(
        module.with_lines([*added, (module.ops[0].last_line - 1, recorder)]), *LOWERING
    )
    if lowered.startswith(FAILED):
        return lowered
    libraries = sorted(MLIR.glob("lib/libmlir*_runner_utils.so.*"))
    options = ["-e", "probe_main", "--entry-point-result=void", "-O1"]
    options += [f"--shared-libs={library}" for library in libraries]
    printed = run("mlir-runner", options, lowered)
    if printed.startswith(FAILED):
        return printed
    numbers = [int(line) for line in printed.split()[-2 * len(values) :]]
    return [
        Observation(value, extremes(facts[value.name].type, low, high))
        for value, low, high in zip(values, numbers[::2], numbers[1::2], strict=True)
        if low <= high
    ]


def extremes(kind: str, low: int, high: int) -> list[int]:
    """An i1 that is neither 0 nor 1 was loaded from memory that the program never wrote."""
    is_garbage = width_of(kind) == 1 and high > 1
    return sorted({low, high}) if is_observed(kind) and not is_garbage else []


def runs_elsewhere(op: Op) -> bool:
    is_nested_module = op.name == "builtin.module" and op.parent is not None
    return is_nested_module or op.name.startswith("gpu.")


def is_observed(kind: str) -> bool:
    is_number = "<" not in kind or VECTOR.fullmatch(kind) is not None
    return kind in FLOAT_CODES or (is_number and 0 < width_of(kind) <= 64)


def probe(index: int, name: str, kind: str) -> str:
    """Returns the ops that hand a value to @probe. A vector gives its least and its greatest."""
    new = f"%probe{index}"
    lines = [f"{new} = arith.constant {index} : index"]
    scalars = {name: kind}
    if not is_observed(kind):
        lines.append(f"{new}_0 = arith.constant 0 : i64")
        scalars = {f"{new}_0": "i64"}
    elif kind in FLOAT_CODES:
        lines.append(f"{new}_bits = arith.bitcast {name} : {kind} to i{kind[1:]}")
        scalars = {f"{new}_bits": f"i{kind[1:]}"}
    elif vector := VECTOR.fullmatch(kind):
        element = vector.group(1)
        scalars = {f"{new}_{end}": element for end in ("minsi", "maxsi")}
        lines += [
            f"{new}_{end} = vector.reduction <{end}>, {name} : {kind} into {element}"
            for end in ("minsi", "maxsi")
        ]
    for number, (scalar, narrow) in enumerate(scalars.items()):
        wide = scalar if narrow == "i64" else f"{new}_wide{number}"
        if narrow != "i64":
            cast = {"index": "index_cast", "i1": "extui"}.get(narrow, "extsi")
            lines.append(f"{wide} = arith.{cast} {scalar} : {narrow} to i64")
        lines.append(f"func.call @probe({new}, {wide}) : (index, i64) -> ()")
    return "\n".join(lines)

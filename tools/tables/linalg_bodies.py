#!/usr/bin/env python3
"""Rewrites the table of the bodies that linalg's named ops leave out of their text.

No .td file holds those bodies. MLIR generates a C++ function that builds each, and installs the
functions among its headers. A row has the op, how many arguments its body takes, and its steps.
Values are numbered from %0: first the arguments, then the result of each step.

  add %2 %5         a function of values, whose op depends on their types
  cast_signed %0 %2 converts a value to the type of another, or to a type such as i32
  cast %0 %2        the same, signed or unsigned as the op's attribute `cast` says
  constant 1 i64    a number
  index 0           the counter of a loop
  yield %6          ends the body
"""

import argparse
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
TABLE = ROOT / "graph/src/main/resources/dev/settle/graph/dialect/linalg/bodies.tsv"
GENERATED = "mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yamlgen"

DEFINITION = re.compile(r'def (\w+) : LinalgStructuredBase_Op<"(\w+)"')
BUILDER = re.compile(r"^void (\w+)::regionBuilder\(.*?^}$", re.DOTALL | re.MULTILINE)
CALL = re.compile(r"Value value\d+ = helper\.(\w+)\((.*)\);")


def operand(text: str, arguments: int) -> str:
    """Returns the table's word for a C++ expression that gives a value or a type."""
    if found := re.fullmatch(r"block\.getArgument\((\d+)\)(\.getType\(\))?", text):
        return f"%{found[1]}"
    if found := re.fullmatch(r"value(\d+)", text):
        return f"%{arguments + int(found[1]) - 1}"
    if found := re.fullmatch(r"helper\.getIntegerType\((\d+)\)", text):
        return f"i{found[1]}"
    if found := re.fullmatch(r"helper\.getFloat(\d+)Type\(\)", text):
        return f"f{found[1]}"
    raise ValueError(f"unknown operand: {text}")


def step(method: str, inside: str, arguments: int) -> str:
    if method == "constant":
        return "constant " + inside.strip('"').replace(" : ", " ")
    if method == "index":
        return f"index {inside}"
    function, *rest = inside.removesuffix(", emitError").split(", ")
    operands = [operand(text, arguments) for text in rest]
    if method == "buildTypeFn":
        operands.reverse()
    name = "cast" if function == "castVal" else function.split("::")[1]
    return " ".join([name, *operands])


def row(name: str, builder: str) -> str:
    (count,) = re.findall(r"getNumArguments\(\) == (\d+)", builder)
    arguments = int(count)
    steps = [step(method, inside, arguments) for method, inside in CALL.findall(builder)]
    yielded = [
        operand(text, arguments) for text in re.findall(r"yields\.push_back\((.*)\);", builder)
    ]
    steps.append(" ".join(["yield", *yielded]))
    return "\t".join([name, count, "; ".join(steps)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="the include folder of an installed MLIR")
    include = parser.parse_args().include
    names = dict(DEFINITION.findall((include / f"{GENERATED}.td").read_text()))
    builders = BUILDER.finditer((include / f"{GENERATED}.cpp.inc").read_text())
    rows = [row(f"linalg.{names[builder[1]]}", builder[0]) for builder in builders]
    if len(rows) != len(names):
        raise ValueError(f"found {len(rows)} bodies for {len(names)} ops")
    TABLE.write_text("\n".join(["#op\targuments\tsteps", *sorted(rows)]) + "\n")


if __name__ == "__main__":
    main()

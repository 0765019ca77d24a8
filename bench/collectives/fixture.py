#!/usr/bin/env python3
"""Asks XLA for the collectives of each case of PartitionedOpsTest, and rewrites its last column.

Run it with a Python that has JAX. To add a case, give single-ops.tsv a row with the first four
columns. Lists the rows that changed, and exits with 1 if there are any.
"""

import argparse
import importlib
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import ROOT

FIXTURE = ROOT / "src/test/resources/dev/settle/sharding/cost/single-ops.tsv"


def type_of(tensor: str) -> str:
    """A tensor is written as its shape and its sharding, such as `8x16[x*y,-]`."""
    return f"tensor<{tensor.partition('[')[0]}xf32>"


def sharding_of(tensor: str) -> str:
    dimensions = tensor.partition("[")[2].rstrip("]").split(",")
    axes = (",".join(f'"{axis}"' for axis in re.findall(r"\w+", each)) for each in dimensions)
    return "<@mesh, [" + ", ".join("{" + each + "}" for each in axes) + "]>"


def program(mesh: str, op: str, operands: str, result: str) -> str:
    """Returns the program that the test makes of a row."""
    arguments = [
        f"%a{number}: {type_of(tensor)} {{sdy.sharding = #sdy.sharding{sharding_of(tensor)}}}"
        for number, tensor in enumerate(operands.split())
    ]
    types = [type_of(tensor) for tensor in operands.split()]
    if op.startswith("reduce"):
        types.append("tensor<f32>")
    axes = re.sub(r"(\w+)=", r'"\1"=', mesh)
    return f"""
        sdy.mesh @mesh = <[{axes}]>
        func.func @main({", ".join(arguments)}) -> {type_of(result)} {{
          %c = stablehlo.constant dense<0.0> : tensor<f32>
          %0 = stablehlo.{op} : ({", ".join(types)}) -> {type_of(result)}
          %1 = sdy.sharding_constraint %0 {sharding_of(result)} : {type_of(result)}
          return %1 : {type_of(result)}
        }}"""


def recorded(line: str) -> str:
    """Returns a line of the fixture with XLA's answer."""
    if line.startswith("#"):
        return line
    case = line.split("\t")[:4]
    outcome = importlib.import_module("compiled").compile_text(program(*case))
    if outcome.status != "ok":
        sys.exit(f"XLA does not compile {line}: {outcome.message}")
    rows = (row.split("\t") for row in outcome.collectives)
    made = [
        f"{kind}:{axes}:{size}" for stage, kind, _, axes, size, *_ in rows if stage == "partitioned"
    ]
    return "\t".join([*case, " ".join(sorted(made)) or "-"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds stablehlo/")
    sys.path.insert(0, str(parser.parse_args().corpus / "stablehlo/oracle"))
    before = FIXTURE.read_text().splitlines()
    after = [recorded(line) for line in before]
    changed = [new for old, new in zip(before, after, strict=True) if old != new]
    if changed:
        FIXTURE.write_text("\n".join(after) + "\n")
    cases = sum(not line.startswith("#") for line in after)
    print(*changed, f"{len(changed)} of {cases} cases changed", sep="\n")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())

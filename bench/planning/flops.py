"""Compares the operations that `plan` counts in StableHLO with XLA's own cost analysis.

Run it with a Python that has JAX. XLA counts a loop's body once, each branch in its own way and
only one shard of a shard_map, so programs with those are marked, and left out of the range.
"""

import argparse
import gzip
import json
import shlex
import subprocess
import tempfile
from pathlib import Path

import jax
from jax._src.interpreters import mlir
from jax._src.lib import _jax
from jaxlib.mlir import ir

ROOT = Path(__file__).resolve().parents[2]
COUNTED_DIFFERENTLY = ("stablehlo.while", "stablehlo.case", "sdy.manual_computation")


def by_xla(text: str) -> float:
    """Returns the arithmetic of the program as it is lowered, before XLA optimizes it."""
    with mlir.make_ir_context():
        code = mlir.module_to_bytecode(ir.Module.parse(text))
    module = _jax.mlir.mlir_module_to_xla_computation(code).as_hlo_module()
    costs = _jax.hlo_module_cost_analysis(jax.devices()[0].client, module)
    return float(costs.get("flops", 0) + costs.get("transcendentals", 0))


def by_settle(command: str, text: str) -> float:
    """Returns the operations of a plan with one stage."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(text)
        file.flush()
        options = "--devices cpu=1 --objective max-load --method one-device --iterations 0"
        arguments = [*shlex.split(command), "plan", file.name, *options.split(), "--format", "json"]
        output = subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout
    return float(sum(stage["operations"] for stage in json.loads(output)["stages"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, help=".mlir or .mlir.gz files")
    parser.add_argument("--settle", default=str(ROOT / "settle"), help="the command to run")
    args = parser.parse_args()
    ratios = []
    for path in args.programs:
        if ".generic." in path.name:
            continue
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
        ours, theirs = by_settle(args.settle, text), by_xla(text)
        marked = any(name in text for name in COUNTED_DIFFERENTLY)
        if not marked:
            ratios.append(ours / theirs)
        print(f"{path.name:32} {ours:12.5g} {theirs:12.5g} {ours / theirs:8.4f}{' *' * marked}")
    if ratios:
        print(f"{len(ratios)} programs: from {min(ratios):.4f} to {max(ratios):.4f} of XLA's count")


if __name__ == "__main__":
    main()

"""Lowers and unrolls public MLIR programs with mlir-opt, to 100,000 ops or more each."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

BUFFERIZE = ["one-shot-bufferize{bufferize-function-boundaries}"]
TO_AFFINE = [*BUFFERIZE, "func.func(convert-linalg-to-affine-loops)"]
TO_SCF = ["func.func(expand-strided-metadata)", "lower-affine"]
TO_CF = [*TO_SCF, "convert-scf-to-cf"]
TO_LLVM = [*TO_CF, "convert-to-llvm", "reconcile-unrealized-casts"]
UNROLL_FULLY = "func.func(affine-loop-unroll{unroll-full})"  # Each innermost loop.


def unroll(factor: int) -> str:
    """Unrolls each innermost loop by a factor."""
    return f"func.func(affine-loop-unroll{{unroll-factor={factor}}})"


def unroll_fully(trips: int) -> str:
    """Replaces each loop of at most so many trips by copies of its body."""
    return f"func.func(affine-loop-unroll{{unroll-full unroll-full-threshold={trips}}})"


@dataclass(frozen=True)
class Program:
    sources: str  # A pattern of files in public-mlir/upstream, which become one module.
    passes: list[str]


PROGRAMS = {
    "polybench": Program("buddybench-polybench-*", [unroll(96), *TO_LLVM]),
    "mlp": Program("heir-mnist", [*TO_AFFINE, UNROLL_FULLY, unroll(2), *TO_LLVM]),
    "cnn": Program("imex-optest-mnistcnn", [*TO_AFFINE, unroll_fully(32), unroll(22), *TO_CF]),
    "attention": Program(
        "buddy-next-attention-fusion", [*BUFFERIZE, UNROLL_FULLY, UNROLL_FULLY, *TO_SCF]
    ),
}


def run_passes(mlir_opt: Path, text: str, passes: list[str]) -> str:
    pipeline = f"--pass-pipeline=builtin.module({','.join(passes)})"
    command = [str(mlir_opt), "--mlir-disable-threading", pipeline]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def lower(name: str, corpus: Path, mlir_opt: Path, target: Path) -> None:
    """Writes a program, in which each source file is a nested module."""
    program = PROGRAMS[name]
    sources = sorted((corpus / "public-mlir/upstream").glob(f"{program.sources}.mlir"))
    if not sources:
        raise SystemExit(f"{corpus} has no public-mlir/upstream/{program.sources}.mlir")
    modules = [run_passes(mlir_opt, source.read_text(), program.passes) for source in sources]
    target.write_text("".join(modules))

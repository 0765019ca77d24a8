#!/usr/bin/env python3
"""Says how many StableHLO programs are the same, by jaxlib's parser, after Settle has printed them.

Run it with a Python that has jaxlib. Settle reads each program as saved and in generic form, and
prints each of those both ways. Files are split at `// -----`, and a part that jaxlib refuses is
left out. Where a folder stores generic forms, they are the ones that Settle reads and must match.
Lists the failures, then a count for each argument. Exits with 1 if any program fails.
"""

import argparse
import gzip
import multiprocessing
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path

from jax._src.interpreters import mlir as jax_mlir
from jaxlib.mlir import ir

BENCH = Path(__file__).resolve().parent.parent
JAR = BENCH.parent / "src" / "target" / "settle.jar"
SEPARATOR = re.compile(r"^// -----(.*)$", re.MULTILINE)
SPAWN = multiprocessing.get_context("spawn")
STORED = "generic.mlir.gz"
OURS = re.compile(r"\b(stablehlo|chlo|sdy)\.\w")


@dataclass(frozen=True)
class Program:
    name: str
    saved: str
    generic: str


def text_of(file: Path) -> str:
    data = file.read_bytes()
    return (gzip.decompress(data) if file.suffix == ".gz" else data).decode()


def normal_form(text: str) -> str:
    """Returns the generic form that jaxlib prints, with no locations. Raises ir.MLIRError."""
    # A context that is used again renames the resources of a later module.
    module = ir.Module.parse(text, jax_mlir.make_ir_context())
    return str(module.operation.get_asm(print_generic_op_form=True))


def normal_form_or_none(text: str) -> str | None:
    try:
        return normal_form(text)
    except ir.MLIRError:
        return None


def stored_forms(folder: Path) -> dict[str, str]:
    """Returns the generic forms that a folder stores, by the name of their program."""
    forms = {file.name.partition(".")[0]: text_of(file) for file in folder.glob(f"*.{STORED}")}
    if (folder / STORED).exists():
        pieces = SEPARATOR.split(text_of(folder / STORED))
        names = (name.strip().partition(".")[0] for name in pieces[1::2])
        forms.update(zip(names, pieces[2::2], strict=True))
    return forms


def programs(root: Path) -> Iterator[Program]:
    files = [root] if root.is_file() else [*root.rglob("*.mlir"), *root.rglob("*.mlir.gz")]
    stored = {folder: stored_forms(folder) for folder in {file.parent for file in files}}
    # jaxlib crashes on some tests that were written for another version.
    worker = ProcessPoolExecutor(1, SPAWN)
    for file in sorted(file for file in files if not file.name.endswith(STORED)):
        for number, part in enumerate(SEPARATOR.split(text_of(file))[::2]):
            if "expected-error" in part or not OURS.search(part):
                continue
            try:
                generic = worker.submit(normal_form_or_none, part).result()
            except BrokenProcessPool:
                worker = ProcessPoolExecutor(1, SPAWN)
                continue
            if generic is None:
                continue
            generic = stored[file.parent].get(file.name.partition(".")[0], generic)
            yield Program(f"{file}:{number}", part, generic)


def failure(expected: str, prefix: Path) -> str | None:
    """Says how what Settle printed to the files at `prefix` differs from the expected program."""
    if Path(f"{prefix}.error").exists():
        return Path(f"{prefix}.error").read_text()
    for form in ("custom", "generic"):
        try:
            actual = normal_form(Path(f"{prefix}.{form}").read_text())
        except ir.MLIRError as error:
            return f"jaxlib refuses the {form} form: {' '.join(str(error).split())}"
        if actual != expected:
            at = max(0, len(os.path.commonprefix([expected, actual])) - 60)
            return f"{form}: {actual[at : at + 160]!r}, not {expected[at : at + 160]!r}"
    return None


def count_failures(found: list[Program], java: list[str], out: Path) -> int:
    inputs = [
        {out / f"{number}-saved": program.saved, out / f"{number}-generic": program.generic}
        for number, program in enumerate(found)
    ]
    jobs = []
    for texts in inputs:
        for prefix, text in texts.items():
            Path(f"{prefix}.mlir").write_text(text)
            jobs.append(f"{prefix}.mlir\t{prefix}\n")
    subprocess.run(java, input="".join(jobs), text=True, check=True)
    failed = 0
    for program, texts in zip(found, inputs, strict=True):
        expected = normal_form(program.generic)
        reason = next(filter(None, (failure(expected, prefix) for prefix in texts)), None)
        if reason:
            failed += 1
            print(program.name, reason, sep="\t")
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="files, or folders to search")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep what Settle printed")
    parser.add_argument("--java", type=shlex.split, help="the command that runs ReadAll")
    options = parser.parse_args()
    java = options.java or ["java", "-cp", str(JAR), str(BENCH / "mlir" / "ReadAll.java")]
    all_same = True
    for path in options.paths:
        found = list(programs(path))
        with tempfile.TemporaryDirectory() as scratch:
            out = tempfile.mkdtemp(dir=options.keep or scratch)
            failed = count_failures(found, java, Path(out))
        print(f"{path}: {len(found) - failed} of {len(found)} are the same", flush=True)
        all_same &= failed == 0
    return 0 if all_same else 1


if __name__ == "__main__":
    sys.exit(main())

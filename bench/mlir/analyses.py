#!/usr/bin/env python3
"""Compares constants, ranges and liveness with mlir-opt's passes and with mlir-runner's runs.

Lists each value that Settle misses or contradicts, then a table. docs/agreement.md has the method.
Exits with 1 if Settle contradicts a tool, or an analysis fails in checked mode.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from claims import Claim, Facts, float_bits, integers, read_facts, width_of
from executions import Observation, entry_call, observe
from generic_text import Module
from mlir_tools import FAILED, mlir_opt
from rewrites import folded, removed

HERE = Path(__file__).resolve().parent
JAR = HERE.parent.parent / "src" / "target" / "settle.jar"
SCCP = "--sccp"
RANGES = "--int-range-optimizations"
DEAD = "--remove-dead-values"
RUNS = "mlir-runner"
CHECKED = "checked mode"
COLUMNS = ("modules", "failed", "values", "agreed", "unreachable", "missed", "contradicted")


class Tally:
    def __init__(self) -> None:
        self.rows: dict[str, Counter[str]] = defaultdict(Counter)
        self.file = ""

    def module(self, tool: str, failure: str | None = None) -> None:
        self.rows[tool]["modules" if failure is None else "failed"] += 1
        if failure:
            print("failed", tool, self.file, failure, sep="\t")

    def value(self, tool: str, verdict: str, detail: str) -> None:
        self.rows[tool].update(["values", verdict])
        if verdict != "agreed":
            print(verdict, tool, self.file, detail, sep="\t")

    def print(self) -> None:
        print("\t".join(["tool", *COLUMNS]))
        for tool, row in self.rows.items():
            print("\t".join([tool, *(str(row[column]) for column in COLUMNS)]))


def compare_folds(module: Module, facts: dict[str, Facts], option: str, tally: Tally) -> None:
    constants = folded(module, facts, option)
    tally.module(option, "the pass failed" if constants is None else None)
    for value, numbers in constants or []:
        known = facts[value.name]
        # What SCCP finds must be found by `constants`, with no help from `ranges`.
        claim = replace(known.alone, range="*") if option == SCCP else known.together
        if known.alone.excludes(numbers) or known.together.excludes(numbers):
            verdict = "contradicted"
        elif claim.finds(numbers):
            verdict = "agreed"
        else:
            verdict = "missed" if known.is_reachable else "unreachable"
        tally.value(option, verdict, f"{value} is {numbers[:8]}, not {claim}"[:300])


def compare_removals(module: Module, facts: dict[str, Facts], tally: Tally) -> None:
    removals = removed(module)
    tally.module(DEAD, "" if removals is None else None)
    for removal in removals or []:
        known = [facts[value.name] for value in removal.values]
        dead = sum(not it.alone.is_live for it in known)
        dead_with_constants = sum(not it.together.is_live for it in known)
        for i in range(removal.count):
            verdict = "agreed" if i < dead else "missed"
            if dead <= i < dead_with_constants:
                verdict = "unreachable"
            tally.value(DEAD, verdict, str(removal.values[0]))


def is_refuted(claim: Claim, kind: str, seen: Observation) -> bool:
    if claim.range == "-":
        return True
    if not seen.extremes:
        return False
    if not width_of(kind):
        bits = float_bits(claim.constant)
        return bits is not None and seen.extremes != [bits]
    elements = integers(claim.constant)
    if elements and sorted({min(elements), max(elements)}) != seen.extremes:
        return True
    return replace(claim, constant="-").excludes(seen.extremes)


def compare_run(module: Module, facts: dict[str, Facts], tally: Tally) -> None:
    call = entry_call(module)
    if call is None:
        return
    observations = observe(module, facts, call)
    if isinstance(observations, str):
        tally.module(RUNS, observations[:200])
        return
    tally.module(RUNS)
    for seen in observations:
        known = facts[seen.value.name]
        claims = (known.alone, known.together)
        is_wrong = not known.is_reachable or any(is_refuted(it, known.type, seen) for it in claims)
        detail = f"{seen.value} was {seen.extremes}, not {known}"
        tally.value(RUNS, "contradicted" if is_wrong else "agreed", detail[:400])


def measure(files: list[Path], java: list[str], out: Path, with_runs: bool) -> Tally:
    copies = {}
    for file in files:
        text = mlir_opt(file.read_text(errors="replace"))
        if not text.startswith(FAILED):
            copies[file] = out / f"{file.parent.name}-{file.name}"
            copies[file].write_text(text)
            Path(f"{copies[file]}.error").unlink(missing_ok=True)
    subprocess.run(java, input="\n".join(map(str, copies.values())), text=True, check=True)
    tally = Tally()
    for file, copy in copies.items():
        tally.file = file.name
        error = Path(f"{copy}.error")
        tally.module(CHECKED, error.read_text() if error.exists() else None)
        if not error.exists():
            module, facts = Module(copy.read_text()), read_facts(Path(f"{copy}.facts"))
            compare_folds(module, facts, SCCP, tally)
            compare_folds(module, facts, RANGES, tally)
            compare_removals(module, facts, tally)
            if with_runs:
                compare_run(module, facts, tally)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="MLIR files, or folders of them")
    parser.add_argument("--java", default=f"java -cp {JAR}", help="java, with Settle's classes")
    parser.add_argument("--out", type=Path, help="keep the generic forms and their facts here")
    parser.add_argument("--no-runs", action="store_true", help="leave mlir-runner out")
    arguments = parser.parse_args()
    files = [
        file
        for path in arguments.paths
        for file in (sorted(path.glob("*.mlir")) if path.is_dir() else [path])
    ]
    java = [*shlex.split(arguments.java), str(HERE / "SolveAll.java")]
    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.out or Path(scratch)
        out.mkdir(parents=True, exist_ok=True)
        tally = measure(files, java, out, not arguments.no_runs)
    tally.print()
    is_contradicted = any(row["contradicted"] for row in tally.rows.values())
    return int(is_contradicted or tally.rows[CHECKED]["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())

"""Follows the advice of `settle check` on the programs of faults.py, and asks XLA about it.

advice.py [--settle COMMAND]    pastes each cure into the source, and compiles both versions
advice.py --store FOLDER        writes the programs' text
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
from jax.stages import Lowered

FAULTS = Path(__file__).with_name("faults.py")
COLLECTIVE = re.compile(
    r"= (\(.*?\)|\S+) (all-reduce|all-gather|all-to-all|reduce-scatter|collective-permute)\("
)


@dataclass(frozen=True)
class Compiled:
    """What XLA made of a program. Its values are all of four bytes."""

    traffic: int
    gathered: int
    memory: int
    rematerializations: int


def load(source: str) -> dict[str, Any]:
    """Runs a version of faults.py."""
    names: dict[str, Any] = {}
    exec(compile(source, FAULTS.name, "exec"), names)  # noqa: S102 - the source is our own.
    return names


def compile_with_xla(lowered: Lowered) -> Compiled:
    """Compiles, and reads the warnings that XLA writes to standard error."""
    with tempfile.TemporaryFile("w+") as log:
        saved = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            compiled = lowered.compile({"xla_backend_optimization_level": 0})
        finally:
            os.dup2(saved, 2)
            os.close(saved)
        log.seek(0)
        warnings = log.read().count("Involuntary full rematerialization")
    moved = [(kind, size_of(shape)) for shape, kind in COLLECTIVE.findall(compiled.as_text() or "")]
    stats: Any = compiled.memory_analysis()
    memory = stats.argument_size_in_bytes + stats.output_size_in_bytes + stats.temp_size_in_bytes
    gathered = sum(size for kind, size in moved if kind == "all-gather")
    return Compiled(sum(size for _, size in moved), gathered, memory, warnings)


def size_of(shape: str) -> int:
    """Adds up the arrays of an HLO shape."""
    total = 0
    for dimensions in re.findall(r"\[([\d,]*)\]", shape):
        size = 4
        for dimension in filter(None, dimensions.split(",")):
            size *= int(dimension)
        total += size
    return total


def check(settle: str, lowered: Lowered, memory: int) -> list[Any]:
    """Returns the errors and warnings of `settle check`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "program.mlir"
        file.write_text(lowered.as_text(debug_info=True))
        options = ["check", str(file), "--memory", str(memory), "--format", "json"]
        done = subprocess.run(shlex.split(settle) + options, capture_output=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return [one for one in json.loads(done.stdout)["diagnostics"] if one["severity"] != "note"]


def paste(source: str, program: str, changes: list[Any]) -> str:
    """Makes the changes of one cure, as a user would."""
    lines = source.splitlines()
    start = lines.index(f"def {program}() -> Lowered:")
    for change in changes:
        python = change["python"]
        if change["kind"] == "argument":
            prefix = f"    {change['name']} = array("
            at = next(n for n in range(start, len(lines)) if lines[n].startswith(prefix))
            lines[at] = f"{lines[at].partition('), ')[0]}), {python})"
            continue
        at = change["source"]["line"] - 1
        target, value = re.split(r"(?<= = )|(?<=return )", lines[at], maxsplit=1)
        if change["kind"] == "constraint":
            value = f"{value.partition(', NamedSharding')[0]}, {python})"
        elif change["kind"] == "shard-map":
            function, _, arguments = value.partition("(")
            value = f"(lambda f: {python})({function})({arguments}"
        else:
            value = f"(lambda x: {python})({value})"
        lines[at] = target + value
    return "\n".join(lines)


def has_ended(code: str, before: Compiled, after: Compiled, memory: int) -> bool:
    """Says whether XLA's own figures show that the fault is gone."""
    return {
        "large-replicated": after.memory < before.memory / 2,
        "no-sharding-rule": after.gathered == 0 < before.gathered,
        "full-rematerialization": after.rematerializations == 0 < before.rematerializations,
        "competing-annotations": after.traffic < before.traffic,
        "indivisible-axis": after.gathered < before.gathered,
        "out-of-memory": after.memory <= memory < before.memory,
    }[code]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--settle", default=str(Path(__file__).parents[2] / "settle"))
    parser.add_argument("--store", type=Path)
    args = parser.parse_args()
    jax.config.update("jax_num_cpu_devices", 8)
    jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
    jax.config.update("jax_traceback_in_locations_limit", 1)
    source = FAULTS.read_text()
    names = load(source)
    memory = names["DEVICE_BYTES"]
    failures = 0
    for build, code in names["FAULTS"].items():
        name, lowered = build.__name__, build()
        if args.store:
            (args.store / f"{name}.mlir").write_text(lowered.as_text(debug_info=True))
            continue
        found = [one for one in check(args.settle, lowered, memory) if one["code"] == code]
        if not found or not found[0]["cure"]:
            print(f"{name}: no cure for {code}")
            failures += 1
            continue
        cured = load(paste(source, name, found[0]["cure"]["changes"]))[name]()
        left = [one["code"] for one in check(args.settle, cured, memory)]
        before, after = compile_with_xla(lowered), compile_with_xla(cured)
        ended = has_ended(code, before, after, memory) and not left
        failures += not ended
        print(f"{name}: {'ended' if ended else f'REMAINS {left}'}\n  {before}\n  {after}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Times `settle check` and `settle fix` on graphs with thousands of errors, and prints a table.

TensorFlow stops at the first error, so the peer is the same command on a tenth of the errors.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from faults import DEVICES, FAMILIES, Family

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import SETTLE

GROWTH = 10
MOST_TIMES_SLOWER = 12


def settle(command: str, graph: Path, *options: str) -> tuple[Any, float]:
    """Returns the command's result, and the CPU seconds of its whole process."""
    words = [*SETTLE, command, str(graph), "--devices", DEVICES, "--format", "json", *options]
    before = os.times()
    run = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    after = os.times()
    if run.returncode > 1:
        sys.exit(f"{shlex.join(words)} failed")
    user = after.children_user - before.children_user
    return json.loads(run.stdout), user + after.children_system - before.children_system


def measure(family: Family, errors: int, graph: Path) -> dict[str, float]:
    """Returns the time of each command, having made sure of its answer."""
    graph.write_text(family.graph(errors))
    report, check = settle("check", graph)
    found = sum(finding["severity"] == "error" for finding in report["diagnostics"])
    if found != errors:
        sys.exit(f"{family.title}: check found {found} of {errors} errors")
    repair, fix = settle("fix", graph, "--dry-run")
    if repair["sound"] != family.is_curable or len(repair["edits"]) > errors:
        sys.exit(f"{family.title}: fix made {len(repair['edits'])} edits for {errors} errors")
    return {"check": check, "fix": fix}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", type=int, default=2_000, help="in the smaller graphs; even")
    few = parser.parse_args().errors
    many = GROWTH * few
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)
    print(f"| Errors | Command | {few:,}, CPU s | {many:,}, CPU s | Ratio | Target | |")
    print(f"|{' --- |' * 7}")
    with tempfile.TemporaryDirectory() as scratch:
        graph = Path(scratch, "graph.pbtxt")
        for family in FAMILIES:
            small, large = measure(family, few, graph), measure(family, many, graph)
            for command in small:
                ratio = large[command] / small[command]
                outcome = "met" if ratio <= MOST_TIMES_SLOWER else "missed"
                figures = f"{small[command]:.2f} | {large[command]:.2f} | {ratio:.1f}"
                target = f"at most {MOST_TIMES_SLOWER} | {outcome}"
                print(f"| {family.title} | `{command}` | {figures} | {target} |", flush=True)


if __name__ == "__main__":
    main()

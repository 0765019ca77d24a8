"""What the scripts of several folders share: finding Settle and the real tools, and timing them.

A script imports it after adding this folder to `sys.path`.
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
JAR = ROOT / "src/target/settle.jar"
ORACLES = Path(os.environ.get("SETTLE_ORACLE_HOME") or Path.home() / ".cache/settle-oracle")
# The command that runs Settle. The variable of that name can give another.
SETTLE = shlex.split(os.environ["SETTLE"]) if "SETTLE" in os.environ else [str(ROOT / "settle")]


def add_classpath_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--classpath", help="Settle's classes; by default its jar is built")


def classpath_or_jar(classpath: str | None) -> str:
    """Returns the given class path, or else Settle's jar, which it builds if that is stale."""
    if classpath is not None:
        return classpath
    subprocess.run([ROOT / "settle", "--version"], check=True, stdout=sys.stderr)
    return str(JAR)


def batch_java(classpath: str) -> list[str]:
    """Returns the command for a JVM that runs many small jobs and is not timed."""
    return ["java", "-Xmx2g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", classpath]


def training_graph(nodes: int, corpus: Path, oracles: Path = ORACLES) -> Path:
    """Returns the corpus's training graph at about that size. TensorFlow builds it once."""
    graph = oracles / "workloads" / f"scale-{nodes}.pb"
    if not graph.exists():
        graph.parent.mkdir(parents=True, exist_ok=True)
        python, script = oracles / "tf/bin/python", corpus / "placer/generate/scale.py"
        subprocess.run([python, "-B", script, str(nodes), graph], check=True, stdout=sys.stderr)
    return graph


@dataclass(frozen=True)
class Run:
    """One process. `phase_ms` is the time that it reports for the work being compared."""

    wall_ms: float
    cpu_ms: float
    peak_mib: float
    phase_ms: float


def run_timed(command: Sequence[str | Path], output: Path, phase_label: str) -> Run:
    """Runs a command that prints a time on standard error, after the pattern `phase_label`."""
    with output.open("w") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        err.seek(0)
        log = err.read()
    figure = re.search(rf"(?:{phase_label})([\d.eE+]+)", log)
    if status != 0 or figure is None:
        sys.exit(f"{command} failed:\n{log}")
    cpu = usage.ru_utime + usage.ru_stime
    return Run(wall * 1000, cpu * 1000, usage.ru_maxrss / 1024, float(figure[1]))


def print_medians(title: str, runs: Sequence[Sequence[float]]) -> None:
    """Prints a row of a Markdown table, with the median and range of each figure of the runs."""
    columns = zip(*runs, strict=True)
    cells = [f"{statistics.median(c):,.0f} ({min(c):,.0f} to {max(c):,.0f})" for c in columns]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def print_counts(title: str, counts: Sequence[int]) -> None:
    """Prints a row of a Markdown table."""
    print(f"| {title} | {' | '.join(f'{count:,}' for count in counts)} |", flush=True)

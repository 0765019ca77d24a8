#!/usr/bin/env python3
"""Runs Settle's solver beside its peers, one process at a time, and prints Markdown tables.

Needs Linux, Maven, g++ and micromamba. Exits with 1 if a checksum differs or Settle fails.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import generate
from tables import DIRECTIONS, JVM_PEERS, Results, print_tables

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
HOME = Path(os.environ.get("SETTLE_ORACLE_HOME", Path.home() / ".cache/settle-oracle"))
WORKLOADS = HOME / "workloads"
PEERS = ["mlir", *JVM_PEERS, "limit"]
JVM = ["java", "-XX:+UseSerialGC", "-Xms3g", "-Xmx6g", "-XX:MarkSweepAlwaysCompactCount=1"]
ANALYSES = {"forward": "sources", "backward": "consumers"}
SMALL = "loops-10000"

Command = Sequence[str | Path]


def prepare(workloads: list[str], peers: list[str]) -> None:
    """Builds and generates whatever is missing."""
    build = ["mvn", "-q", "-B", "-Pbench", "-Dquick", "-Dmaven.test.skip", "package"]
    subprocess.run(build, cwd=ROOT, check=True, stdout=sys.stderr)
    subprocess.run([ROOT / "settle", "--version"], check=True, stdout=sys.stderr)
    if "mlir" in peers and not (HOME / "bin/mlir-peer").exists():
        subprocess.run([HERE / "build-mlir-peer.sh"], check=True, stdout=sys.stderr)
    WORKLOADS.mkdir(parents=True, exist_ok=True)
    for name in [SMALL, *workloads]:
        if not (WORKLOADS / f"{name}.graph").exists():
            shape, ops = name.split("-")
            generate.generate(shape, int(ops), 1, WORKLOADS)


def java(main: str, *args: str | Path) -> Command:
    target = ROOT / "bench/target"
    path = f"{target / 'classes'}:{(target / 'classpath').read_text()}"
    return [*JVM, "-cp", path, f"dev.settle.bench.solver.{main}", *args]


def commands(peer: str, name: str) -> list[Command]:
    text = WORKLOADS / f"{name}.mlir"
    if peer == "settle":
        return [java("SettleRun", way, text, WORKLOADS / f"{SMALL}.mlir") for way in DIRECTIONS]
    if peer == "mlir":
        # At full size, one solve of these two shapes takes tens of seconds.
        repeats = "1" if name in ("loops-1000000", "calls-1000000") else "2"
        return [[HOME / "bin/mlir-peer", way, text, repeats] for way in DIRECTIONS]
    return [java("PeerRun", peer, WORKLOADS / f"{name}.graph")]


def figures(command: Command, cpu_limit: int) -> list[dict[str, str]]:
    """Returns the lines of key=value figures that a process prints before it ends or is stopped."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_limit, cpu_limit))

    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, preexec_fn=limit, check=False)
    return [dict(field.split("=") for field in line.split()) for line in done.stdout.splitlines()]


def whole_process(arguments: Command, runs: int) -> dict[str, str]:
    """Returns the figures of the run of `settle` with the median wall time."""
    results = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen([ROOT / "settle", *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"settle failed on {arguments}")
        wall = time.perf_counter() - start
        results.append((wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    wall, cpu, rss = sorted(results)[runs // 2]
    return {"process_ms": str(wall * 1000), "cpu_ms": str(cpu * 1000), "rss_mb": str(rss / 1024)}


def measure(name: str, peers: list[str], cpu_limit: int, results: Results) -> bool:
    """Measures one workload. Returns whether Settle answered and all answers agree."""
    for peer in ["settle", *peers]:
        print(f"{name}: {peer}", file=sys.stderr)
        for command in commands(peer, name):
            for row in figures(command, cpu_limit * (4 if peer == "mlir" else 1)):
                results[name, peer, row["analysis"]] = row
    agree = True
    for way in DIRECTIONS:
        rows = [row for key, row in results.items() if key[0] == name and key[2] == way]
        if (name, "settle", way) not in results or len({row["checksum"] for row in rows}) > 1:
            print(f"{name}, {way}: the checksums differ", file=sys.stderr)
            agree = False
        else:
            arguments: Command = [
                "analyze",
                WORKLOADS / f"{name}.mlir",
                "--analysis",
                ANALYSES[way],
            ]
            results[name, "settle", way] |= whole_process(arguments, runs=3)
    return agree


def print_start_up() -> None:
    print(
        "### Small files\n\n| Command | Wall, ms | CPU, ms | Peak memory, MiB |\n|---|---|---|---|"
    )
    for example in ["examples/towers.mlir", "examples/towers.pb"]:
        row = whole_process(["analyze", ROOT / example], runs=9)
        cells = [f"{float(row[key]):.0f}" for key in ("process_ms", "cpu_ms", "rss_mb")]
        print(f"| `settle analyze {example}` | {' | '.join(cells)} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--shapes", nargs="+", choices=generate.SHAPES, default=[*generate.SHAPES])
    parser.add_argument("--ops", nargs="+", type=int, default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--cpu-limit", type=int, default=60, help="seconds for a JVM process")
    args = parser.parse_args()
    workloads = [f"{shape}-{ops}" for ops in sorted(args.ops) for shape in args.shapes]
    prepare(workloads, args.peers)
    results: Results = {}
    agreeing = sum(measure(name, args.peers, args.cpu_limit, results) for name in workloads)
    print(f"Checksums agree on {agreeing} of {len(workloads)} workloads.\n")
    print_tables(results, args.shapes, sorted(args.ops))
    print_start_up()
    return 0 if agreeing == len(workloads) else 1


if __name__ == "__main__":
    sys.exit(main())

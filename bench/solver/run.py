#!/usr/bin/env python3
"""Runs Settle's solver beside its peers, one process at a time, and prints Markdown tables.

Every figure is the median of its runs, with their range.

Needs Linux, Maven, g++ and micromamba. Exits with 1 if a checksum differs or Settle fails.
"""

import argparse
import filecmp
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import generate
from tables import DIRECTIONS, JVM_PEERS, Figures, Results, print_tables, spread

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
HOME = Path(os.environ.get("SETTLE_ORACLE_HOME", Path.home() / ".cache/settle-oracle"))
WORKLOADS = HOME / "workloads"
PEERS = ["mlir", *JVM_PEERS, "limit"]
JVM = ["java", "-XX:+UseSerialGC", "-Xms3g", "-Xmx6g", "-XX:MarkSweepAlwaysCompactCount=1"]
ANALYSES = {"forward": "sources", "backward": "consumers"}
SMALL = "loops-10000"

# The only JVM peer that a quick run needs on each shape: the one that full runs find fastest.
FASTEST = {
    "chain": "jgrapht",
    "layered": "soot",
    "fan": "jgrapht",
    "loops": "soot",
    "calls": "soot",
}

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Plan:
    """What to measure on each workload."""

    peers: list[str]
    runs: int
    quick: bool
    cpu_limit: int
    class_path: str

    def peers_on(self, name: str) -> list[str]:
        fastest = FASTEST[name.split("-")[0]]
        return [p for p in self.peers if not self.quick or p not in JVM_PEERS or p == fastest]

    def java(self, main: str, *args: str | Path) -> Command:
        return [*JVM, "-cp", self.class_path, f"dev.settle.bench.solver.{main}", *args]


def build() -> None:
    command = ["mvn", "-q", "-B", "-Pbench", "-Dquick", "-Dmaven.test.skip", "package"]
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)


def built_class_path() -> str:
    target = ROOT / "bench/target"
    if not (target / "classpath").exists():
        sys.exit("the benchmarks are not built: run once without --no-build")
    return f"{target / 'classes'}:{(target / 'classpath').read_text()}"


def prepare(workloads: list[str], peers: list[str]) -> None:
    """Makes the launcher's archive, MLIR's peer and the workloads, where they are missing."""
    subprocess.run([ROOT / "settle", "--version"], check=True, stdout=sys.stderr)
    built_from = HOME / "bin/mlir-peer.cpp"
    is_current = built_from.exists() and filecmp.cmp(built_from, HERE / "mlir-peer.cpp")
    if "mlir" in peers and not is_current:
        subprocess.run([HERE / "build-mlir-peer.sh"], check=True, stdout=sys.stderr)
    WORKLOADS.mkdir(parents=True, exist_ok=True)
    for name in [SMALL, *workloads]:
        if not (WORKLOADS / f"{name}.graph").exists():
            shape, ops = name.split("-")
            generate.generate(shape, int(ops), 1, WORKLOADS)


def commands(peer: str, name: str, plan: Plan) -> list[Command]:
    text = WORKLOADS / f"{name}.mlir"
    if peer == "settle":
        first = [plan.java("SettleRun", way, text) for way in DIRECTIONS]
        modes = ["warm"] if plan.quick else ["warm", "edits"]
        later = [plan.java("SettleRun", mode, text, WORKLOADS / f"{SMALL}.mlir") for mode in modes]
        return first * plan.runs + later
    if peer == "mlir":
        runs, solves = (1, "1") if plan.quick else (plan.runs, "2")
        return [[HOME / "bin/mlir-peer", way, text, solves] for way in DIRECTIONS * runs]
    return [plan.java("PeerRun", peer, WORKLOADS / f"{name}.graph")]


def figures(command: Command, cpu_limit: int) -> list[dict[str, str]]:
    """Returns the lines of key=value figures that a process prints before it ends or is stopped."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_limit, cpu_limit))
        output, _ = process.communicate()
    return [dict(field.split("=") for field in line.split()) for line in output.splitlines()]


def run_peer(peer: str, name: str, plan: Plan) -> list[dict[str, str]]:
    """Returns the lines of figures of all the processes of one solver on one workload."""
    cpu_limit = plan.cpu_limit * (4 if peer == "mlir" else 1)
    # MLIR takes longest on `calls`, which is far from being the worst cell.
    workers = 2 if plan.quick and peer == "mlir" and name.startswith("calls") else 1
    with ThreadPoolExecutor(workers) as pool:
        outputs = pool.map(lambda line: figures(line, cpu_limit), commands(peer, name, plan))
    return [row for output in outputs for row in output]


def whole_process(arguments: Command, runs: int) -> Figures:
    """Returns the figures of several runs of `settle`."""
    results: Figures = {"process_wall_ms": [], "process_ms": [], "rss_mb": []}
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen([ROOT / "settle", *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"settle failed on {arguments}")
        results["process_wall_ms"].append((time.perf_counter() - start) * 1000)
        results["process_ms"].append((usage.ru_utime + usage.ru_stime) * 1000)
        results["rss_mb"].append(usage.ru_maxrss / 1024)
    return results


def measure(name: str, plan: Plan, results: Results) -> bool:
    """Measures one workload. Returns whether Settle answered and all answers agree."""
    checksums: dict[str, dict[str, str]] = {way: {} for way in DIRECTIONS}
    for peer in ["settle", *plan.peers_on(name)]:
        print(f"{name}: {peer}", file=sys.stderr)
        for row in run_peer(peer, name, plan):
            way = row.pop("analysis")
            if "checksum" in row:
                checksums[way][peer] = row.pop("checksum")
            for key, value in row.items():
                results.setdefault((name, peer, way), {}).setdefault(key, []).append(float(value))
    agree = True
    for way in DIRECTIONS:
        if "settle" not in checksums[way] or len(set(checksums[way].values())) > 1:
            print(f"{name}, {way}: the checksums differ", file=sys.stderr)
            agree = False
        else:
            text = WORKLOADS / f"{name}.mlir"
            arguments: Command = ["analyze", text, "--analysis", ANALYSES[way]]
            results[name, "settle", way] |= whole_process(arguments, plan.runs)
    return agree


def print_start_up() -> None:
    print(
        "### Small files\n\n| Command | Wall, ms | CPU, ms | Peak memory, MiB |\n|---|---|---|---|"
    )
    for example in ["examples/towers.mlir", "examples/towers.pb"]:
        row = whole_process(["analyze", ROOT / example], runs=9)
        cells = [spread(row[key]) for key in ("process_wall_ms", "process_ms", "rss_mb")]
        print(f"| `settle analyze {example}` | {' | '.join(cells)} |")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--shapes", nargs="+", choices=generate.SHAPES, default=[*generate.SHAPES])
    parser.add_argument("--ops", nargs="+", type=int, help="default: 10000 100000 1000000")
    parser.add_argument("--runs", type=int, default=3, help="fresh processes for each figure")
    parser.add_argument("--cpu-limit", type=int, default=60, help="seconds for a JVM process")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="only a million ops, the fastest JVM peer, one solve on MLIR, and no edits",
    )
    parser.add_argument("--no-build", action="store_true", help="use Maven's last build")
    parser.add_argument("--class-path", help="skip Maven, and find Settle and its peers here")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    sizes = sorted(args.ops or ([1_000_000] if args.quick else [10_000, 100_000, 1_000_000]))
    workloads = [f"{shape}-{ops}" for ops in sizes for shape in args.shapes]
    if not args.no_build and not args.class_path:
        build()
    class_path = args.class_path or built_class_path()
    plan = Plan(args.peers, args.runs, args.quick, args.cpu_limit, class_path)
    prepare(workloads, args.peers)
    results: Results = {}
    agreeing = sum(measure(name, plan, results) for name in workloads)
    print(f"Checksums agree on {agreeing} of {len(workloads)} workloads.\n")
    print_tables(results, args.shapes, sizes[-1])
    if not args.quick:
        print_start_up()
    return 0 if agreeing == len(workloads) else 1


if __name__ == "__main__":
    sys.exit(main())

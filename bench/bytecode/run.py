#!/usr/bin/env python3
"""Times Settle on the JDK's bytecode: frames against ASM, and matched calls against Heros.

It fails if the two sides' answers differ. The Java side is in examples/bytecode/src/test.
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
TARGET = ROOT / "examples/bytecode/target"
# Neither side has to grow its heap, and with a small young generation the peak is what it keeps.
JVM = ["java", "-XX:+UseSerialGC", "-Xms8g", "-Xmx8g", "-Xmn256m"]
JAVA_BASE = "jrt:/java.base"
WARM_UP_ROUNDS = 3
ROUNDS = 5
STEPS = ["graph", "solve"]

Numbers = list[int]
# For each name that a process printed, the numbers of each of its lines.
Output = dict[str, list[Numbers]]


def build() -> str:
    """Compiles the example with its tests, and returns their class path."""
    modules = ["-Pexamples", "-pl", "examples/bytecode", "-am"]
    goals = [
        "test-compile",
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
    ]
    command = ["mvn", "-q", "-B", "-Dquick", "-Dmdep.outputFile=target/classpath", *modules, *goals]
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)
    return f"{TARGET}/test-classes:{TARGET}/classes:{(TARGET / 'classpath').read_text()}"


def measure(classpath: str, *arguments: str) -> Output:
    command = [*JVM, "-cp", classpath, "example.bytecode.Benchmark", *arguments]
    output: Output = {}
    for line in subprocess.check_output(command, text=True).splitlines():
        name, *numbers = line.split()
        output.setdefault(name, []).append([int(number) for number in numbers])
    return output


def spread(values: Numbers) -> str:
    median = f"{statistics.median(values):,.0f}"
    return median if len(values) == 1 else f"{median} ({min(values):,}-{max(values):,})"


def print_row(name: str, ours: Numbers, theirs: Numbers, target: int | None) -> None:
    ratio = statistics.median(theirs) / statistics.median(ours)
    verdict = "" if target is None else f"{target}: {'met' if ratio >= target else '**missed**'}"
    print(f"| {name} | {spread(ours)} | {spread(theirs)} | {ratio:.2f} | {verdict} |", flush=True)


def print_times(name: str, ours: list[Numbers], theirs: list[Numbers], target: int | None) -> None:
    for i, kind in enumerate(["clock", "CPU"]):
        print_row(f"{name}, {kind}, ms", [t[i] for t in ours], [t[i] for t in theirs], target)


def frames(classpath: str) -> None:
    output = measure(classpath, "frames", JAVA_BASE, str(WARM_UP_ROUNDS + ROUNDS))
    if output["differences"] != [[0]]:
        sys.exit(f"{output['differences'][0][0]} frames differ from ASM's")
    ours, theirs = output["settle"], output["asm"]
    print_times("ASM: warm", ours[WARM_UP_ROUNDS:], theirs[WARM_UP_ROUNDS:], 1)
    print_times("ASM: first round", ours[:1], theirs[:1], 1)


def totals(runs: list[Output], steps: list[str]) -> list[Numbers]:
    """Adds up, for each run, the times of some steps."""
    return [[sum(run[s][0][i] for s in steps) for i in range(2)] for run in runs]


def matched_calls(classpath: str, classes: str, runs: int, threads: int) -> None:
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(measure(classpath, "settle", classes))
        theirs.append(measure(classpath, "heros", classes, str(threads)))
    if any(run["answer"] != ours[0]["answer"] for run in ours + theirs):
        sys.exit("the nulls differ from those of Heros")
    print_times("Heros: in all", totals(ours, STEPS), totals(theirs, STEPS), 5)
    print_times("Heros: the solve alone", totals(ours, STEPS[1:]), totals(theirs, STEPS[1:]), None)
    peaks = [[run["peak"][0][0] for run in side] for side in (ours, theirs)]
    print_row("Heros: peak memory, MiB", peaks[0], peaks[1], 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", default=JAVA_BASE, help="what to give Heros and Settle")
    parser.add_argument("--runs", type=int, default=3, help="of Heros, and of Settle beside it")
    parser.add_argument("--threads", type=int, default=1, help="of Heros")
    parser.add_argument("--classpath", help="use these classes, and build nothing")
    options = parser.parse_args()
    classpath = options.classpath or build()
    print("| | Settle | Peer | Peer ÷ Settle | Target |\n|---|---|---|---|---|")
    frames(classpath)
    matched_calls(classpath, options.classes, options.runs, options.threads)


if __name__ == "__main__":
    main()

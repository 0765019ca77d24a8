"""Measures how the cost of `settle analyze` grows with calls and with large sets.

    python3 bench/solver/cost.py [--sizes 5000,10000,20000] [--command ./settle]

Each figure is the CPU time of one run, with the start of the JVM, reading and printing. A cost in
proportion to the file at most doubles from one size to the next.
"""

import argparse
import resource
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

HANDLE = "tensor<!tf_type.resource<tensor<f32>>>"
TIMEOUT_SECONDS = 60


def function(head: str, body: list[str], result: str = "") -> str:
    return "\n".join([f"func.func {head} {{", *body, f"return {result}", "}\n"])


SAME = function(f"private @same(%h: {HANDLE}) -> {HANDLE}", [], f"%h : {HANDLE}")


def variables(count: int) -> list[str]:
    return [
        f'%v{i} = "tf.VarHandleOp"() {{container = "", shared_name = "v{i}"}} : () -> {HANDLE}'
        for i in range(count)
    ]


def read(handle: str, result: str) -> str:
    return f'{result} = "tf.ReadVariableOp"({handle}) : ({HANDLE}) -> tensor<f32>'


def passed_to_one_function(count: int) -> str:
    """Each variable goes to a function that reads it."""
    calls = [f"%r{i} = func.call @read(%v{i}) : ({HANDLE}) -> tensor<f32>" for i in range(count)]
    head = f"private @read(%h: {HANDLE}) -> tensor<f32>"
    callee = function(head, [read("%h", "%x")], "%x : tensor<f32>")
    return callee + function("@main()", variables(count) + calls)


def handed_back(count: int) -> str:
    """Each variable goes through a function, so with joined callers every result holds them all."""
    calls = [f"%r{i} = func.call @same(%v{i}) : ({HANDLE}) -> {HANDLE}" for i in range(count)]
    return SAME + function("@main()", variables(count) + calls)


def one_wide_call(count: int) -> str:
    """One call passes all the variables."""
    arguments = ", ".join(f"%h{i}: {HANDLE}" for i in range(count))
    operands = ", ".join(f"%v{i}" for i in range(count))
    call = f"func.call @all({operands}) : ({', '.join([HANDLE] * count)}) -> ()"
    reads = [read(f"%h{i}", f"%x{i}") for i in range(count)]
    callee = function(f"private @all({arguments})", reads)
    return callee + function("@main()", [*variables(count), call])


def gathered(count: int) -> str:
    """A chain of branches adds one variable at a time, and a function then gets each set."""
    body = variables(count)
    last = "%v0"
    for i in range(1, count):
        body.append(
            f"%g{i} = scf.if %c -> {HANDLE} {{ scf.yield {last} : {HANDLE} }}"
            f" else {{ scf.yield %v{i} : {HANDLE} }}"
        )
        body.append(f"%r{i} = func.call @same(%g{i}) : ({HANDLE}) -> {HANDLE}")
        last = f"%g{i}"
    return SAME + function("@main(%c: i1)", body)


def passed_again(count: int) -> str:
    """What the function hands back goes to it again, with a second variable."""
    body = variables(count)
    for i in range(0, count - 1, 2):
        body.append(f"%r{i} = func.call @same(%v{i}) : ({HANDLE}) -> {HANDLE}")
        body.append(
            f"%g{i} = scf.if %c -> {HANDLE} {{ scf.yield %r{i} : {HANDLE} }}"
            f" else {{ scf.yield %v{i + 1} : {HANDLE} }}"
        )
        body.append(f"%s{i} = func.call @same(%g{i}) : ({HANDLE}) -> {HANDLE}")
    return SAME + function("@main(%c: i1)", body)


def nested_calls(depth: int, calls: int) -> str:
    """Each function calls the next so many times."""
    text = ""
    for level in range(depth):
        body = [f"%r{i + 1} = func.call @f{level + 1}(%r{i}) : (i32) -> i32" for i in range(calls)]
        visibility = "private" if level else ""
        text += function(f"{visibility} @f{level}(%r0: i32) -> i32", body, f"%r{calls} : i32")
    return text + function(f"private @f{depth}(%r0: i32) -> i32", [], "%r0 : i32")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], file: Path, options: str) -> str:
    start = cpu_seconds()
    try:
        done = subprocess.run(
            [*command, "analyze", str(file), *options.split()],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"over {TIMEOUT_SECONDS} s"
    status = f", exit {done.returncode}" if done.returncode else ""
    return f"{cpu_seconds() - start:.1f} s{status}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", default="5000,10000,20000")
    parser.add_argument("--command", default="./settle")
    arguments = parser.parse_args()
    command = shlex.split(arguments.command)
    sizes = [int(size) for size in arguments.sizes.split(",")]
    workloads: list[Callable[[int], str]] = [
        passed_to_one_function,
        handed_back,
        passed_again,
        gathered,
        one_wide_call,
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "program.mlir")
        file.write_text(nested_calls(depth=4, calls=100))
        for context in ["2", "3", "all"]:
            result = measure(command, file, f"--analysis sources --context {context}")
            print(f"nested_calls\t{context}\t{result}", flush=True)
        for workload in workloads:
            for size in sizes:
                file.write_text(workload(size))
                for context in ["0", "all"]:
                    result = measure(command, file, f"--analysis resources --context {context}")
                    print(f"{workload.__name__}({size})\t{context}\t{result}", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Compares uniformity with LLVM's on random kernels, and prints how many values fall each way.

Each kernel is written twice, in the llvm dialect and as LLVM IR for AMDGPU. Block N takes %aN and
computes %vN, and a quarter of the branches test the thread's id.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

KINDS = ("structured", "acyclic", "arbitrary")
Successors = list[list[int]]


@dataclass
class Texts:
    mlir: list[str] = field(default_factory=list)
    llvm: list[str] = field(default_factory=lambda: ["declare i32 @llvm.amdgcn.workitem.id.x()"])

    def add(self, mlir: str, llvm: str) -> None:
        self.mlir.append(mlir)
        self.llvm.append(llvm)


def structured(random: Random) -> Successors:
    """Returns nested choices and loops."""
    successors: Successors = [[]]

    def extend(block: int, depth: int) -> int:
        for _ in range(random.randint(1, 2)):
            pick = random.random()
            if depth == 0 or pick < 0.2:
                continue
            first, second, after = range(len(successors), len(successors) + 3)
            successors.extend([[], [], []])
            if pick < 0.65:
                successors[block] = [first, second]
                successors[extend(first, depth - 1)] = [after]
                successors[extend(second, depth - 1)] = [after]
            else:
                successors[block] = [first]
                successors[first] = [second, after]
                successors[extend(second, depth - 1)] = [first]
            block = after
        return block

    extend(0, 3)
    return successors


def unstructured(random: Random, has_cycles: bool) -> Successors:
    size = random.randint(4, 12)

    def target(block: int) -> int:
        if has_cycles and block > 0 and random.random() < 0.2:
            return random.randint(1, block)
        return min(size - 1, block + random.randint(1, 3))

    branches = [{target(block) for _ in range(random.randint(1, 2))} for block in range(size - 1)]
    return [sorted(targets) for targets in branches] + [[]]


def dominators(successors: Successors) -> dict[int, list[int]]:
    """Returns the dominators of each block that the entry reaches."""

    def reached(avoiding: int) -> set[int]:
        seen: set[int] = set()
        pending = [0]
        while pending:
            block = pending.pop()
            if block != avoiding and block not in seen:
                seen.add(block)
                pending += successors[block]
        return seen

    blocks = sorted(reached(-1))
    without = {block: reached(block) for block in blocks}
    return {block: [other for other in blocks if block not in without[other]] for block in blocks}


def write_kernel(name: str, successors: Successors, random: Random, out: Texts) -> None:
    visible = dominators(successors)
    passed = {(b, to): random.choice(visible[b]) for b in visible for to in successors[b]}
    out.add(
        f"llvm.func @{name}(%a0: i32) attributes {{rocdl.kernel}} {{",
        f"define amdgpu_kernel void @{name}(i32 %a0) {{\nb0:",
    )
    out.add(
        '%t = "rocdl.workitem.id.x"() : () -> i32', "%t = call i32 @llvm.amdgcn.workitem.id.x()"
    )
    for b in visible:
        if b > 0:
            edges = [f"[%v{value}, %b{start}]" for (start, to), value in passed.items() if to == b]
            out.add(f"^b{b}(%a{b}: i32):", f"b{b}:\n%a{b} = phi i32 {', '.join(edges)}")
        addends = f"%a{b}, %a{random.choice(visible[b])}"
        out.add(f"%v{b} = llvm.add {addends} : i32", f"%v{b} = add i32 {addends}")
        sides = "%a0, %t" if random.random() < 0.25 else "%a0, %a0"
        out.add(f'%c{b} = llvm.icmp "slt" {sides} : i32', f"%c{b} = icmp slt i32 {sides}")
        count = len(successors[b])
        out.add(
            ("llvm.return", "llvm.br ", f"llvm.cond_br %c{b}, ")[count]
            + ", ".join(f"^b{to}(%v{passed[b, to]} : i32)" for to in successors[b]),
            ("ret void", "br ", f"br i1 %c{b}, ")[count]
            + ", ".join(f"label %b{to}" for to in successors[b]),
        )
    out.add("}", "}")


def divergent_in_llvm(opt: str, text: str) -> set[tuple[str, str]]:
    command = [opt, "-mtriple=amdgcn-amd-amdhsa", "-passes=print<uniformity>", "-disable-output"]
    report = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stderr
    return {
        (section.split("'")[0], value)
        for section in report.split("UniformityInfo for function '")[1:]
        for value in re.findall(r"DIVERGENT:\s+(%\w+) =", section)
    }


def settle_rows(settle: str, text: str) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "kernels.mlir")
        file.write_text(text)
        options = ["analyze", str(file), "--analysis", "uniformity", "--format", "tsv"]
        table = subprocess.check_output(shlex.split(settle) + options, text=True)
    return [row.split("\t") for row in table.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opt", default="opt", help="LLVM's opt")
    parser.add_argument("--settle", default="./settle", help="the command that runs Settle")
    parser.add_argument("--kernels", type=int, default=900)
    arguments = parser.parse_args()

    texts = Texts()
    for seed in range(arguments.kernels):
        random = Random(seed)
        kind = KINDS[seed % len(KINDS)]
        graph = structured(random) if kind == KINDS[0] else unstructured(random, kind == KINDS[2])
        write_kernel(f"{kind}_{seed}", graph, random, texts)

    theirs = divergent_in_llvm(arguments.opt, "\n".join(texts.llvm))
    counts: Counter[tuple[str, int]] = Counter()
    for kernel, value, fact in settle_rows(arguments.settle, "\n".join(texts.mlir)):
        if value.startswith(("%a", "%v")):
            counts[kernel.split("_")[0], (fact == "divergent") - ((kernel, value) in theirs)] += 1
    print("kernels\tagreed\tdivergent only in Settle\tdivergent only in LLVM")
    for kind in KINDS:
        print(kind, *(counts[kind, difference] for difference in (0, 1, -1)), sep="\t")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Writes seeded random programs of integer ops, choices and loops, for analyses.py.

Public files compute few constants, so these try the folds harder. No run of one is undefined.
"""

import argparse
import itertools
import random
from pathlib import Path

WIDTHS = {"i8": 8, "i32": 32, "i64": 64, "index": 64, "vector<4xi8>": 8}
TOTAL = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui"]
SHIFTS = ["shli", "shrsi", "shrui"]
UNARY = ["absi", "ctlz", "cttz", "ctpop"]
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FUNCTIONS = 15
STEPS = 25


class Function:
    """A function of one type, whose argument the caller varies."""

    def __init__(self, rng: random.Random, kind: str) -> None:
        self.rng = rng
        self.kind = kind
        self.names = (f"%v{number}" for number in itertools.count())
        self.lines: list[str] = []
        self.values = ["%x"]

    def add(self, text: str) -> str:
        name = next(self.names)
        self.lines.append(f"{name} = {text}")
        return name

    def pick(self) -> str:
        return self.rng.choice(self.values[-5:] if self.rng.random() < 0.8 else self.values)

    def literal(self, *numbers: int) -> str:
        if "vector" not in self.kind:
            return self.add(f"arith.constant {numbers[0]} : {self.kind}")
        lanes = list(numbers) if len(numbers) > 1 else numbers[0]
        return self.add(f"arith.constant dense<{lanes}> : {self.kind}")

    def constant(self) -> str:
        end = 1 << (WIDTHS[self.kind] - 1)
        numbers = self.rng.choices([0, 1, -1, 2, 7, -9, 15, 100, end - 1, -end], k=4)
        return self.literal(*numbers[: self.rng.choice([1, 4])])

    def binary(self, op: str, left: str, right: str) -> str:
        return self.add(f"arith.{op} {left}, {right} : {self.kind}")

    def arithmetic(self) -> str:
        right = self.constant() if self.rng.random() < 0.4 else self.pick()
        return self.binary(self.rng.choice(TOTAL), self.pick(), right)

    def division(self) -> str:
        divisor = self.binary("maxsi", self.pick(), self.literal(2))
        return self.binary(self.rng.choice(DIVISIONS), self.pick(), divisor)

    def shift(self) -> str:
        distance = self.binary("andi", self.pick(), self.literal(7))
        return self.binary(self.rng.choice(SHIFTS), self.pick(), distance)

    def unary(self) -> str:
        if self.kind == "index":
            op = self.rng.choice(["add", "sub", "mul", "maxs", "minu", "and", "xor"])
            return self.add(f"index.{op} {self.pick()}, {self.pick()}")
        return self.add(f"math.{self.rng.choice(UNARY)} {self.pick()} : {self.kind}")

    def region(self, *arguments: str) -> None:
        outside = list(self.values)
        self.values += arguments
        self.grow(3, is_nested=True)
        self.lines += [f"scf.yield {self.values[-1]} : {self.kind}", "}"]
        self.values = outside

    def choice(self) -> str:
        predicate = self.rng.choice(PREDICATES)
        test = self.add(f"arith.cmpi {predicate}, {self.pick()}, {self.pick()} : {self.kind}")
        if "vector" in self.kind:
            types = f"vector<4xi1>, {self.kind}"
            return self.add(f"arith.select {test}, {self.pick()}, {self.pick()} : {types}")
        result = self.add(f"scf.if {test} -> {self.kind} {{")
        self.region()
        self.lines[-1] += " else {"
        self.region()
        return result

    def loop(self) -> str:
        bounds = (self.rng.randint(-3, 3), self.rng.randint(0, 9), self.rng.randint(1, 4))
        start, end, step = (self.add(f"arith.constant {it} : index") for it in bounds)
        counter, carried = next(self.names), next(self.names)
        result = self.add(
            f"scf.for {counter} = {start} to {end} step {step}"
            f" iter_args({carried} = {self.pick()}) -> {self.kind} {{"
        )
        self.region(carried, *([counter] if self.kind == "index" else []))
        return result

    def grow(self, steps: int, is_nested: bool = False) -> None:
        makers = [self.constant, self.division, self.shift, self.unary, *[self.arithmetic] * 5]
        makers += [] if is_nested else [self.choice, self.choice, self.loop]
        for _ in range(steps):
            self.values.append(self.rng.choice(makers)())


def program(seed: int) -> str:
    rng = random.Random(seed)
    functions, calls = [], []
    for number, kind in enumerate(rng.choices(list(WIDTHS), k=FUNCTIONS)):
        body = Function(rng, kind)
        body.grow(STEPS)
        functions += [f"func.func private @f{number}(%x: {kind}) -> {kind} {{", *body.lines]
        functions += [f"return {body.values[-1]} : {kind}", "}"]
        argument = "%lanes" if "vector" in kind else f"%{kind}"
        calls.append(f"func.call @f{number}({argument}) : ({kind}) -> {kind}")
    casts = [
        f"%{kind} = arith.index_cast %index : index to {kind}" for kind in ("i8", "i32", "i64")
    ]
    main = [
        "func.func @main() {",
        f"affine.for %index = {rng.randint(-150, 5)} to {rng.randint(6, 150)} {{",
        *casts,
        "%lanes = vector.broadcast %i8 : i8 to vector<4xi8>",
    ]
    return "\n".join([*functions, *main, *calls, "}", "return", "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=20)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(arguments.count):
        (arguments.folder / f"integers-{seed}.mlir").write_text(program(seed))


if __name__ == "__main__":
    main()

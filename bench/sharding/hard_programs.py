"""Random programs that are full of what the reference's generator makes seldom or never.

They have dead ops, chains of constraints, manual computations, calls on constants, annotated
callees, overlapping groups, broadcasts that XLA rewrites, and meshes whose sizes are not powers
of two. The reference's `generate` folder must be on the module path.
"""

from collections.abc import Callable

from builder import Builder, Value, spec
from random_programs import Generator

MESHES = [{"x": 4, "y": 2, "z": 2}, {"x": 6, "y": 2}, {"x": 8, "y": 3, "z": 1}, {"x": 2, "y": 2}]


class HardGenerator(Generator):  # type: ignore[misc]
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.mesh: dict[str, int] = self.rng.choice(MESHES)
        axes = ", ".join(f'"{name}"={size}' for name, size in self.mesh.items())
        self.b = Builder(mesh=f"[{axes}]")
        self.inside_manual = False
        self.functions: dict[tuple[int, ...], list[tuple[str, list[str]]]] = {}

    def shape(self) -> list[int]:
        return list(self.rng.choice([[24, 24], [24, 24], [24, 8], [12, 24, 8]]))

    def dead(self, a: Value) -> Value:
        self.rng.choice([self.unary, self.binary, self.dot])(self.binary(a))
        return self.unary(a)

    def chain(self, a: Value) -> Value:
        end = self.pin(self.pin(a))
        self.pool.append(self.unary(a))
        return end

    def stretch(self, a: Value) -> Value:
        rank = len(a.shape)
        kept = [d for d in range(rank) if self.rng.random() < 0.6]
        gone = [d for d in range(rank) if d not in kept]
        small = self.b.reduce(a, *gone) if gone else a
        ones = [n if d in kept else 1 for d, n in enumerate(a.shape)]
        return self.b.broadcast(self.b.broadcast(small, ones, *kept), a.shape, *range(rank))

    def source(self, a: Value) -> Value:
        return self.b.exp(self.b.iota(a.spec))

    def group(self, a: Value) -> Value:
        if self.inside_manual:
            return self.unary(a)
        # One number for each shape and a few others, so that groups overlap.
        number = int("".join(f"{n:03}" for n in a.shape)[-15:]) * 10 + self.rng.randrange(3)
        return self.b.group(number, a, self.partner(a.shape, a))[0]

    def call(self, a: Value) -> Value:
        known = self.functions.setdefault(a.shape, [])
        if not known or self.rng.random() < 0.4:
            name = f"f{next(self.b.numbers)}"
            given = [self.sharding(a.shape) if self.rng.random() < 0.1 else "" for _ in range(3)]
            arguments = [a.spec + text for text in given[:2]]

            def body(*values: Value) -> list[Value]:
                return list(self.nested(list(values), [a.shape] * 2))

            known.append((name, self.b.function(name, arguments, body, [given[2]])))
        name, kinds = self.rng.choice(known)
        first, second = self.b.call(name, [a, self.partner(a.shape, a)], kinds)
        self.pool.append(second)
        return first

    def barrier(self, a: Value) -> Value:
        both = [a, self.pick()]
        first, second = self.b.many("optimization_barrier", both, [v.spec for v in both])
        self.pool.append(second)
        return first

    def either(self, a: Value) -> Value:
        flag = self.b.op("convert", self.b.reduce(a, *range(len(a.shape))), ":i1")
        return self.b.choose(flag, *[lambda: self.nested([a], [a.shape])] * 2)[0]

    def manual(self, a: Value) -> Value:
        if a.shape[0] % self.mesh["y"]:
            return self.unary(a)
        local = [a.shape[0] // self.mesh["y"], *a.shape[1:]]

        def border() -> str:
            ends = ["?" if self.rng.random() < 0.6 else "" for _ in local]
            return "[" + ",".join(["y" + ends[0], *(end or "-" for end in ends[1:])]) + "]"

        def body(value: Value) -> Value:
            mesh, self.mesh = self.mesh, {k: n for k, n in self.mesh.items() if k != "y"}
            self.inside_manual = True
            result = self.nested([value], [local])[0]
            self.mesh, self.inside_manual = mesh, False
            return result

        return self.b.manual(a, spec(local), f"{border()} {border()}", "y", body, a.spec)

    def grow(self, steps: int) -> None:
        weights: dict[Callable[[Value], Value], float] = {self.binary: 8, self.unary: 2}
        weights |= {self.dot: 2, self.reshape: 1.5, self.transpose: 2, self.move: 1, self.pin: 2}
        weights |= {self.dead: 1, self.chain: 0.5, self.stretch: 1, self.source: 1}
        weights |= {self.constant: 0.5, self.barrier: 0.7, self.group: 0.3}
        if self.depth < 2 and not self.inside_manual:
            weights |= {self.loop: 1, self.branch: 0.5, self.either: 0.3, self.call: 2.5}
            weights |= {self.manual: 0.7} if self.depth == 0 else {}
        for _ in range(steps + self.depth):
            step = self.rng.choices(list(weights), list(weights.values()))[0]
            self.pool.append(step(self.pick()))
        if self.depth == 0:  # The entry function returns what is unused, and needs a result.
            self.pool.append(self.unary(self.pool[-1]))

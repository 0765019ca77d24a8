"""Random programs of integer arithmetic, branches, loops and calls, for sccp. Every loop can end."""

from random import Random

from flow_programs import recent
from mlir import Block, Value, names, typed

INT = "i32"
BINARY = ["addi", "subi", "muli", "andi", "ori", "xori", "divsi", "remui", "shli", "maxsi"]
PREDICATES = ["eq", "ne", "slt", "sge", "ult"]


def program(dice: Random, size: int) -> str:
    """Functions that call later ones, so that some are dead and some have several callers."""
    count = 1 + size // 12
    functions = [function(dice, number, count) for number in range(count)]
    return "".join(functions) + "func.func private @coin() -> i1\n"


def function(dice: Random, number: int, count: int) -> str:
    body = Block()
    values = [body.argument(INT)]
    for step in range(6):
        choice = dice.randrange(5)
        if choice == 0 and number + 1 < count:
            callee = dice.randint(number + 1, min(number + 3, count - 1))
            values += body.op("func.call", [recent(dice, values)], [INT], f"callee = @f{callee}")
        elif choice == 1:
            values.append(branch(dice, body, values, f"^b{step}"))
        else:
            compute(dice, body, values, 2)
    if number + 1 < count and number % 8 != 7:
        values += body.op("func.call", [recent(dice, values)], [INT], f"callee = @f{number + 1}")
    return body.function(f"f{number}" if number else "main", [recent(dice, values)])


def branch(dice: Random, block: Block, values: list[Value], label: str) -> Value:
    """Adds a block that may be skipped, and may repeat. Returns the argument of the next."""
    inner, joined = block.fresh(INT), block.fresh(INT)

    def choose(flag: Value, known: list[Value]) -> None:
        first, second = (typed([recent(dice, known)]) for _ in "ab")
        block.custom(f"cf.cond_br {flag.name}, {label}_body({first}), {label}_end({second})")

    choose(comparison(dice, block, values), values)
    block.custom(f"{label}_body({typed([inner])}):")
    local = [*values[-4:], inner]
    compute(dice, block, local, 0)
    if dice.random() < 0.5:
        choose(may_go_on(dice, block, local), local)
    else:
        block.custom(f"cf.br {label}_end({typed(local[-1:])})")
    block.custom(f"{label}_end({typed([joined])}):")
    return joined


def comparison(dice: Random, block: Block, values: list[Value]) -> Value:
    pair = names([recent(dice, values), recent(dice, values)])
    return block.custom(f"arith.cmpi {dice.choice(PREDICATES)}, {pair} : {INT}", ["i1"])[0]


def may_go_on(dice: Random, block: Block, values: list[Value]) -> Value:
    """Returns a loop's condition, which may always be false but is never always true."""
    unknown = block.op("func.call", [], ["i1"], "callee = @coin")
    both = names([*unknown, comparison(dice, block, values)])
    return block.custom(f"arith.andi {both} : i1", ["i1"])[0]


def compute(dice: Random, block: Block, values: list[Value], depth: int) -> None:
    """Adds one value, from an op whose regions nest at most `depth` deep."""
    a, b = recent(dice, values), recent(dice, values)
    choice = dice.randrange(9 if depth else 6)
    if choice < 3:
        text = f"arith.constant {dice.choice([0, 0, 1, 1, 2, 7, -1, 40, -(2**31)])} : {INT}"
    elif choice < 5:
        text = f"arith.{dice.choice(BINARY)} {names([a, b])} : {INT}"
    elif choice == 5:
        text = f"arith.select {names([comparison(dice, block, values), a, b])} : {INT}"
    elif choice == 6:
        then, otherwise = (yielding(dice, block, values, depth) for _ in "ab")
        text = f"scf.if {comparison(dice, block, values).name} -> {INT} {then} else {otherwise}"
    elif choice == 7:
        counter, carried, step = block.fresh(INT), block.fresh(INT), block.fresh(INT)
        block.custom(f"{step.name} = arith.constant 1 : {INT}")
        text = f"scf.for {counter.name} = {a.name} to {b.name} step {step.name}"
        text += f" iter_args({carried.name} = {recent(dice, values).name}) -> ({INT}) : {INT} "
        text += yielding(dice, block, [*values[-3:], counter, carried], depth)
    else:
        test, before, after = block.nested(), block.fresh(INT), block.fresh(INT)
        flag = may_go_on(dice, test, [*values[-2:], before])
        test.custom(f"scf.condition({flag.name}) {typed([before])}")
        body = yielding(dice, block, [*values[-3:], after], depth, f"\n^bb0({typed([after])}):")
        text = f"scf.while ({before.name} = {a.name}) : ({INT}) -> {INT} {test.braced()} do {body}"
    values += block.custom(text, [INT])


def yielding(dice: Random, outer: Block, values: list[Value], depth: int, label: str = "") -> str:
    block, local = outer.nested(), values[-6:]
    compute(dice, block, local, depth - 1)
    block.custom(f"scf.yield {typed([recent(dice, local)])}")
    return block.braced(label)

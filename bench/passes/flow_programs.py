"""Random programs for the passes that run on analyses. Each has about `size` ops."""

from random import Random

from mlir import (
    CALL,
    CONTROL,
    DATA,
    FLAG,
    HANDLE,
    KEY,
    SIZE,
    Block,
    Value,
    device,
    names,
    on,
)

TPUS = [device("TPU", 0), device("TPU", 1)]
GPUS = [device("GPU", 0), device("GPU", 1), device("CPU")]
REPLICAS = f'n = 2 : i32, devices = {{TPU_REPLICATED_CORE_0 = ["{TPUS[0]}", "{TPUS[1]}"]}}'


def recent(dice: Random, values: list[Value]) -> Value:
    """Picks one of the latest values, so that a large program is as deep as it is long."""
    return dice.choice(values[-6:])


def copies(dice: Random, size: int) -> str:
    """No value is used twice, since TensorFlow's answer then depends on the order of the uses."""
    main, callees = Block(), []
    x, length, flag, key = (main.argument(kind) for kind in (DATA, SIZE, FLAG, KEY))
    targets = [*TPUS, "", None]
    value = x
    for step in range(size):
        choice = dice.randrange(7)
        if choice < 2:
            sizes = "operandSegmentSizes = array<i32: 1, 1>"
            own = on(dice.choice([None, GPUS[0]]))
            [value] = main.op("tf.TPUCopyWithDynamicShape", [value, length], [DATA], sizes, own)
        elif choice == 2:
            [value] = main.op("tf.TPUExecute", [value, key], [DATA], on(dice.choice(targets)))
        elif choice == 3:
            callee = Block()
            inputs = [callee.argument(DATA), callee.argument(KEY)]
            kind = dice.choice(["tf.TPUExecute", "tf.InHouse"])
            results = callee.op(kind, inputs, [DATA], on(dice.choice(targets)))
            callees.append(callee.function(f"f{step}", results))
            [value] = main.op("func.call", [value, key], [DATA], f"callee = @f{step}")
        elif choice == 4:
            arms = [main.nested().yielding([value]), main.nested()]
            arms[1].yielding(arms[1].op("tf.InHouse", [], [DATA]))
            [value] = main.op("tf.IfRegion", [flag], [DATA], "is_stateless = true", regions=arms)
        else:
            [value] = main.op("tf.Neg", [value], [DATA], on(dice.choice([None, *TPUS])))
    return main.function("main", [value]) + "".join(callees)


def tpu_graph(dice: Random, size: int) -> str:
    """Each back edge comes from an op with a device, so no answer rests on optimism."""
    main = Block()
    wishes = [None, None, None, None, "", TPUS[0], TPUS[0], TPUS[1], GPUS[0]]
    values = [main.argument(DATA, on(dice.choice(wishes[4:]), "tf.device")) for _ in range(3)]
    flag = main.argument(FLAG, on(dice.choice(wishes), "tf.device"))
    graph = main.nested()
    for _ in range(size // 2):
        a, b, wish = recent(dice, values), recent(dice, values), on(dice.choice(wishes))
        choice = dice.randrange(8)
        if choice == 0:
            test = flag
            if dice.random() < 0.6:
                test, _ = graph.custom(
                    f"tf_executor.LoopCond {flag.name} : {FLAG}", [FLAG, CONTROL]
                )
            text = f"tf_executor.Switch {names([a, test])} : {DATA} {{{wish}}}"
            values += graph.custom(text, [DATA, DATA, CONTROL])[:2]
        elif choice == 1:
            text = f"tf_executor.Merge {names([a, b])} : {DATA} {{{wish}}}"
            values += graph.custom(text, [DATA, SIZE, CONTROL])[:1]
        elif choice == 2:
            form = dice.choice([f'Enter {a.name} frame "f"', f"Exit {a.name}"])
            values += graph.custom(f"tf_executor.{form} : {DATA} {{{wish}}}", [DATA, CONTROL])[:1]
        elif choice == 3:
            values.append(back_edge(dice, graph, a))
        elif choice == 4:
            values += graph.island("tf.IdentityN", [a, b], [DATA, DATA], wish)[:2]
        else:
            kind = dice.choice(["tf.Identity", "tf.Identity", "tf.Neg"])
            values += graph.island(kind, [a], [DATA], wish)[:1]
    return main.function("main", main.graph(graph, values[-3:]))


def back_edge(dice: Random, graph: Block, start: Value) -> Value:
    wish = on(dice.choice([None, None, "", TPUS[0]]))
    source = f"tf_executor.NextIteration.Source : {DATA} {{{wish}}}"
    back, token, _ = graph.custom(source, [DATA, "!tf_executor.token", CONTROL])
    merge = f"tf_executor.Merge {names([start, back])} : {DATA}"
    merged = graph.custom(merge, [DATA, SIZE, CONTROL])[0]
    step = graph.island("tf.Neg", [merged], [DATA], on(dice.choice(TPUS)))[0]
    wish = dice.choice([wish, wish, ""])
    graph.custom(f"tf_executor.NextIteration.Sink[{token.name}] {step.name} : {DATA} {{{wish}}}")
    return merged


def resources(dice: Random, size: int, devices: int = 2) -> str:
    """Functions that hand variables to later ones. No loop swaps them, and there is no tf.Case."""
    count = 3 + size // 6
    wishes = [None, "", GPUS[0], *GPUS[:devices]]
    functions = [resource_function(dice, number, count, wishes) for number in range(count)]
    dice.shuffle(functions)
    return "".join(functions)


def resource_function(dice: Random, number: int, count: int, wishes: list[str | None]) -> str:
    body, extra = Block(), ""
    marks = [dice.choice(wishes) if number == 0 or dice.random() < 0.25 else None for _ in "ab"]
    handles = [body.argument(HANDLE, on(mark, "tf.device")) for mark in marks]
    flag = body.argument(FLAG)
    for step in range(5):
        pair = [dice.choice(handles), dice.choice(handles), flag]
        later = [f"@f{dice.randint(number + 1, number + 3)}" for _ in "ab"]
        choice = dice.randrange(10 if number + 3 < count else 6)
        if choice == 0:
            name = f'container = "", shared_name = "{dice.choice("uvw")}"'
            handles += body.op("tf.VarHandleOp", [], [HANDLE], name, on(dice.choice(wishes)))
        elif choice == 1:
            handles += body.launch(body.nested(), GPUS[2], pair[:1])
        elif choice == 2:
            arms = [body.nested().yielding([handle]) for handle in pair[:2]]
            handles += body.op("tf.IfRegion", [flag], [HANDLE], "is_stateless = true", regions=arms)
        elif choice == 3:
            name = f"loop{number}_{step}"
            extra += "".join(loop_function(dice, f"{name}_{part}") for part in ("cond", "body"))
            parts = f"cond = @{name}_cond, body = @{name}_body, is_stateless = false"
            handles += body.op("tf.While", pair[1:], [HANDLE, FLAG], parts)[:1]
        elif choice == 4:
            handles += region_loop(dice, body, pair)
        elif choice > 7:
            handles += body.op("tf.PartitionedCall", pair, [HANDLE], f"f = {later[0]}", CALL)
        elif choice > 5:
            arms_named = f"then_branch = {later[0]}, else_branch = {later[1]}, is_stateless = false"
            handles += body.op("tf.If", [flag, *pair], [HANDLE], arms_named)
        else:
            own = on(dice.choice([None, None, "", GPUS[2]]))
            handles += body.op("tf.Identity", pair[:1], [HANDLE], own)
    return body.function(f"f{number}" if number else "main", [dice.choice(handles)]) + extra


def region_loop(dice: Random, outer: Block, state: list[Value]) -> list[Value]:
    condition, body = outer.nested(), outer.nested()
    for block in (condition, body):
        for value in state:
            block.argument(value.type)
    handles = [body.op("tf.Identity", [handle], [HANDLE])[0] for handle in body.arguments[:2]]
    regions = [
        condition.yielding(condition.arguments[2:]),
        body.yielding([handles[0], dice.choice([handles[1], state[0]]), body.arguments[2]]),
    ]
    kinds = [value.type for value in state]
    return outer.op("tf.WhileRegion", state, kinds, "is_stateless = false", regions=regions)[:2]


def loop_function(dice: Random, name: str) -> str:
    block = Block()
    handle, flag = block.argument(HANDLE), block.argument(FLAG)
    alias = block.op(dice.choice(["tf.Identity", "tf.InHouse"]), [handle], [HANDLE])
    return block.function(name, [flag] if name.endswith("cond") else [*alias, flag])


def clusters(dice: Random, size: int) -> str:
    """Each op has a number, by which the order of effects in an output can be checked."""
    main = Block()
    handles = [main.argument(HANDLE), main.argument(HANDLE)]
    values = [main.argument(DATA)]
    wishes = [None, *GPUS[: dice.randint(1, 3)] * 2]
    for step in range(size):
        marks = on(dice.choice(wishes)), f"_step = {step}"
        a, b, handle = recent(dice, values), recent(dice, values), dice.choice(handles)
        choice = dice.randrange(10)
        if choice == 0:
            values += main.op("tf.ReadVariableOp", [handle], [DATA], *marks)
        elif choice == 1:
            main.op("tf.AssignVariableOp", [handle, a], [], *marks)
        elif choice == 2 and dice.random() < 0.3:
            main.op("tf.InHouseLog", [a], [], *marks)
        elif choice < 5:
            values += main.op("tf.AddV2", [a, b], [DATA], *marks)
        else:
            values += main.op("tf.Neg", [a], [DATA], *marks)
    return main.function("main", values[-2:])


def replicas(dice: Random, size: int) -> str:
    """One execute op in each replicate op, and no write through an alias of an argument."""
    main = Block()
    wishes = [GPUS[2], GPUS[2], GPUS[0], None]
    outer = [main.argument(HANDLE, on(dice.choice(wishes), "tf.device")) for _ in range(3)]
    packed, left, right, x, key = (main.argument(kind) for kind in (*[HANDLE] * 3, DATA, KEY))
    for _ in range(max(1, size // 12)):
        body, launched = main.nested(), main.nested()
        inner = [body.fresh(HANDLE), body.fresh(HANDLE)]
        header = f"[{names([left, right])}] as {inner[0].name}: {HANDLE}"
        header += f", {packed.name} as {inner[1].name}: {HANDLE}"
        for _ in range(8):
            handle = dice.choice([*inner, *outer])
            choice = dice.randrange(6)
            if choice < 2:
                inner += body.op(["tf.Identity", "tf.IdentityN"][choice], [handle], [HANDLE])
            elif choice == 2:
                body.op("tf.AssignVariableOp", [handle, x], [])
            else:
                body.op("tf.ReadVariableOp", [handle], [DATA])
        kind = dice.choice(["tf.TPUExecute", "tf.TPUExecute", "tf.InHouse"])
        body.launch(launched, "TPU_REPLICATED_CORE_0", launched.op(kind, [x, key], [DATA]))
        body.custom("tf_device.return")
        settings = dice.choice([REPLICAS, REPLICAS, "n = 2 : i32"])
        main.custom(f"tf_device.replicate({header}) {{{settings}}} {body.braced()}")
    return main.function("main", [])


def loop(dice: Random, size: int) -> str:
    """A tf.While whose body is a graph of accesses to about a variable for each eight ops."""
    state = [*[HANDLE] * max(3, size // 8), DATA, KEY]
    main, body, condition = Block(), Block(), Block()
    for kind in state:
        composite = kind == HANDLE and dice.random() < 0.5
        main.argument(kind, on(device("COMPOSITE") if composite else None, "tf._composite_device"))
        body.argument(kind)
        condition.argument(kind)
    graph, test, step = main.nested(), condition.nested(), body.nested()
    parts = "body = @body, cond = @cond, is_stateless = false"
    done = graph.island("tf.While", main.arguments, state, parts)[-1]
    flag = test.island("tf.Const", [], [FLAG], f"value = dense<true> : {FLAG}")[0]
    controls: list[Value] = []
    for _ in range(size // 3):
        after = dice.sample(controls[-4:], min(len(controls), dice.randrange(3)))
        controls.append(access(dice, step, body.arguments, after))
    fetched = [control for control in controls if dice.random() < 0.5]
    return (
        main.function("main", main.graph(graph, [done]))
        + body.function("body", body.graph(step, body.arguments + fetched))
        + condition.function("cond", condition.graph(test, [flag]))
    )


def access(dice: Random, graph: Block, state: list[Value], after: list[Value]) -> Value:
    u, v = (state[dice.randrange(len(state) - 2)] for _ in "uv")
    x, key = state[-2:]
    indices = "device_var_reads_indices = [0], device_var_updates_indices = [-1]"
    choices: list[tuple[str, list[Value], list[str], str]] = [
        ("tf.ReadVariableOp", [u], [DATA], ""),
        ("tf.AssignVariableOp", [u, x], [], ""),
        ("tf.AssignAddVariableOp", [u, x], [], ""),
        ("tf.ResourceApplyMomentum", [u, v, x, x, x], [], ""),
        ("tf.TPUExecuteAndUpdateVariables", [u, key], [], indices),
        ("tf.NoOp", [], [], ""),
        ("tf.Neg", [x], [DATA], ""),
    ]
    kind, operands, results, settings = dice.choice(choices)
    wish = on(dice.choice([None, "", *TPUS]))
    return graph.island(kind, operands, results, settings, wish, after=after)[-1]

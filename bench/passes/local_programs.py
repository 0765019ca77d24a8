"""Random programs for the passes that look only at an op and its neighbours."""

from random import Random

from flow_programs import GPUS, TPUS, recent
from mlir import CONTROL, DATA, FLAG, HANDLE, KEY, Block, Value, device, on, typed

ANY_SHAPE = "tensor<*xf32>"
WISHES = [None, None, "", GPUS[0], GPUS[0], GPUS[2], TPUS[0]]


def placed(dice: Random, size: int) -> str:
    """Constants, copies, launches and branches, with and without devices."""
    main = Block()
    values = [main.argument(DATA, on(dice.choice(WISHES), "tf.device")) for _ in range(2)]
    flag, key = main.argument(FLAG), main.argument(KEY)

    def fill(block: Block, values: list[Value], count: int, wishes: list[str | None]) -> Value:
        for _ in range(count):
            a, b, wish = recent(dice, values), recent(dice, values), on(dice.choice(wishes))
            choice = dice.randrange(11 if count > 1 else 7)
            if choice < 2:
                literal = f"value = dense<{len(values)}.0> : {DATA}"
                values += block.op("tf.Const", [], [DATA], literal, wish)
            elif choice < 4:
                kind = dice.choice([DATA, DATA, ANY_SHAPE])
                values += block.op("tf.Identity", [a], [kind], wish)
            elif choice == 4:
                values += block.op("tf.IdentityN", [a, b], [a.type, b.type], wish)
            elif choice == 5:
                values += block.op("tf.TPUExecute", [a, key], [DATA], wish)
            elif choice == 7:
                # Only a small program may have a conflict, since the pass stops there.
                inner = [None, "", GPUS[0]] * 4 + [GPUS[1]] * (size < 100)
                body = block.nested()
                result = fill(body, values[-6:], min(3, count - 1), inner)
                ids = dice.choice(["", '_parallel_execution_ids = "p0:1"'])
                values += block.launch(body, GPUS[0], [result], ids)
            elif choice == 8:
                arms = [block.nested(), block.nested()]
                for arm in arms:
                    arm.yielding([fill(arm, values[-6:], min(2, count - 1), wishes)])
                marks = "is_stateless = false", wish
                values += block.op("tf.IfRegion", [flag], [DATA], *marks, regions=arms)
            else:
                values += block.op("tf.AddV2", [a, b], [DATA], wish)
        return values[-1]

    fill(main, values, size, WISHES)
    return main.function("main", values[-3:])


def islands(dice: Random, size: int) -> str:
    """Islands of any number of ops and launches. Only one that wraps an op has control edges."""
    main = Block()
    values = [main.argument(DATA)]
    graph = main.nested()
    controls: list[Value] = []
    fetched: list[Value] = []
    for _ in range(max(1, size // 3)):
        if dice.random() < 0.3:
            *data, done = graph.island("tf.Neg", values[-1:], [DATA], after=controls[-2:])
            controls.append(done)
        else:
            body, local = graph.nested(), values[-6:]
            for _ in range(dice.randrange(4)):
                inner = body.nested() if dice.random() < 0.4 else body
                made = inner.op("tf.AddV2", [recent(dice, local), recent(dice, local)], [DATA])
                local += made if inner is body else body.launch(inner, dice.choice(GPUS), made)
            yielded = [recent(dice, local) for _ in range(dice.randrange(3))]
            body.custom(f"tf_executor.yield {typed(yielded)}")
            kinds = [*[DATA] * len(yielded), CONTROL]
            *data, done = graph.custom(f"tf_executor.island {body.braced()}", kinds)
        values += data
        fetched += [done] * dice.randrange(2)
    return main.function("main", main.graph(graph, values[-2:] + fetched))


def marked(dice: Random, size: int) -> str:
    """Ops with the attributes of compilation and replication. One op in a program may be wrong."""
    valid = [
        "",
        '_tpu_replicate = "c"',
        "_XlaMustCompile = true",
        "_XlaMustCompile = false",
        '_replication_info = "c", _xla_compile_device_type = "TPU"',
    ]
    doubtful = [
        '_replication_info = ""',
        '_replication_info = "c", _xla_compile_device_type = "XPU"',
        '_XlaMustCompile = false, _xla_compile_device_type = "GPU"',
        '_XlaMustCompile = true, _tpu_replicate = "c"',
    ]
    main = Block()
    values = [main.argument(DATA)]
    odd = dice.randrange(2 * size) if size < 100 else None
    for step in range(size):
        marks = dice.choice(doubtful if step == odd else valid)
        values += main.op("tf.Neg", values[-1:], [DATA], marks, on(dice.choice([*WISHES, "GPU:0"])))
    return main.function("main", values[-1:])


def references(dice: Random, size: int) -> str:
    """Reference variables that are only read."""
    main = Block()
    for step in range(size // 2):
        names = [f'shared_name = "v{step}"', f'shared_name = "", _class = ["loc:@c{step}"]']
        settings = f'container = "", shape = #tf_type.shape<>, {dice.choice(names)}'
        wish = on(dice.choice(WISHES))
        variable = main.op("tf.VariableV2", [], ["tensor<!tf_type.f32ref>"], settings, wish)
        for _ in range(dice.randrange(3)):
            main.op("tf.InHouse", main.op("tf.Identity", variable, [DATA]), [])
    return main.function("main", [])


def updates(dice: Random, size: int) -> str:
    """Clusters that read and assign variables, each with a function of its own."""
    main, callees = Block(), []
    handles = [main.argument(HANDLE) for _ in range(4)]
    for step in range(max(1, size // 7)):
        callee = Block()
        callees.append(callee.function(f"f{step}", [callee.argument(DATA) for _ in "ab"]))
        reads = [main.op("tf.ReadVariableOp", [dice.choice(handles)], [DATA])[0] for _ in "ab"]
        holder = main.nested() if dice.random() < 0.3 else main
        results = holder.op("tf_device.cluster_func", reads, [DATA, DATA], f"func = @f{step}")
        if holder is not main:
            beside = main.nested()
            beside.custom(f"tf_device.return {typed(beside.op('tf.InHouse', [], [DATA]))}")
            holder.custom(f"tf_device.return {typed(dice.sample(results, 2))}")
            regions = dice.sample([holder, beside], 2)
            results = main.op("tf_device.parallel_execute", [], [DATA] * 3, regions=regions)
        for result in results:
            for _ in range(dice.choice([0, 1, 1, 1, 1, 2])):
                main.op("tf.AssignVariableOp", [dice.choice(handles), result], [])
    return main.function("main", []) + "".join(callees)


def launches(dice: Random, size: int) -> str:
    """A chain of tf.XlaLaunch ops, on GPUs and CPUs."""
    main, callee = Block(), Block()
    value, handle = main.argument(DATA), main.argument(HANDLE)
    inputs = [callee.argument(DATA), callee.argument(HANDLE)]
    settings = "function = @compiled, operandSegmentSizes = array<i32: 0, 1, 1>"
    for _ in range(size):
        wish = on(device(dice.choice(["GPU", "CPU"])))
        [value] = main.op("tf.XlaLaunch", [value, handle], [DATA], settings, wish)
    return main.function("main", [value]) + callee.function("compiled", inputs[:1])

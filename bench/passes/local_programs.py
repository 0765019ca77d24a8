"""Random programs for the passes that look only at an op and its neighbours."""

from random import Random

from flow_programs import GPUS, TPUS, recent
from mlir import DATA, HANDLE, Block, device, on

WISHES = [None, None, "", GPUS[0], GPUS[0], GPUS[2], TPUS[0]]


def placed(dice: Random, size: int) -> str:
    """Constants, copies and launches, with and without devices."""
    main = Block()
    values = [main.argument(DATA, on(dice.choice(WISHES), "tf.device")) for _ in range(2)]
    for step in range(size):
        a, b, wish = recent(dice, values), recent(dice, values), on(dice.choice(WISHES))
        choice = dice.randrange(6) if step else 0
        if choice == 0:
            values += main.op("tf.Const", [], [DATA], f"value = dense<{step}.0> : {DATA}", wish)
        elif choice == 1:
            values += main.op("tf.Identity", [a], [DATA], wish)
        elif choice == 2:
            values += main.op("tf.IdentityN", [a, b], [DATA, DATA], wish)
        elif choice == 3:
            body = main.nested()
            inner = body.op("tf.AddV2", [a, b], [DATA], on(dice.choice([None, "", GPUS[0]])))
            values += main.launch(body, GPUS[0], inner)
        else:
            values += main.op("tf.AddV2", [a, b], [DATA], wish)
    return main.function("main", values[-3:])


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
        for result in main.op("tf_device.cluster_func", reads, [DATA, DATA], f"func = @f{step}"):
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


def arithmetic(dice: Random, size: int) -> str:
    """Integer arithmetic, of which some is constant."""
    main = Block()
    values = [main.argument("i32")]
    for _ in range(size):
        if dice.random() < 0.4:
            values += main.op("arith.constant", [], ["i32"], f"value = {dice.randrange(9)} : i32")
        else:
            kind = dice.choice(["arith.addi", "arith.muli", "arith.andi"])
            values += main.op(kind, [recent(dice, values), recent(dice, values)], ["i32"])
    return main.function("main", values[-3:])

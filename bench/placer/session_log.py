"""Runs random nested calls in a real Session with four CPU devices, and reads its placement log."""

import ctypes
import os
import random
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import tensorflow as tf
from common import Builder, write_graph

DEVICES = ["/cpu:0", "/cpu:1", "/device:CPU:2", "/device:CPU:3", "/cpu:7"]
DEEPEST_NESTING = 3


class Runnable:
    """Adds scalar arithmetic, variable reads and calls. Each function has one caller."""

    def __init__(self, rng: random.Random, builder: Any, path: str, paths: dict[str, str]) -> None:
        self.rng, self.g, self.path, self.paths = rng, builder, path, paths
        self.floats: list[str] = []
        self.handles: list[str] = []

    def name(self) -> str:
        """Returns a name that no other body has, since the log does not say which body it shows."""
        name = f"n{len(self.paths)}"
        self.paths[name] = self.path + name
        return name

    def device(self, *, may_be_absent: bool = True) -> str:
        choices = DEVICES if may_be_absent else DEVICES[:-1]
        return self.rng.choice(choices) if self.rng.random() < 0.35 else ""

    def fill(self) -> str:
        """Adds nodes, and returns a tensor that depends on them all."""
        for _ in range(self.rng.randint(2, 6)):
            self.floats.append(self.step(self.rng.choice(self.floats)))
        return str(self.g.op(self.name(), "AddN", *self.floats, N=len(self.floats)))

    def step(self, x: str) -> Any:
        pick, device = self.rng.random(), self.device()
        if pick < 0.25 and self.path.count("/") < DEEPEST_NESTING:
            return self.call(x)
        if pick < 0.45:
            return self.g.read(self.name(), self.rng.choice(self.handles), dev=device)
        if pick < 0.55:
            return self.g.op(self.name(), "Mul", x, self.g.const(self.name()), dev=device)
        if pick < 0.65:
            size = self.g.op(self.name(), "Size", x)
            return self.g.op(self.name(), "Cast", size, SrcT="int32", DstT="float", dev=device)
        # Python's importer overwrites the request of a tied node in the main graph.
        is_tied = self.path and self.g.nodes and pick > 0.9
        ties = [self.rng.choice(self.g.nodes).name] if is_tied else []
        return self.g.op(self.name(), self.rng.choice(["Identity", "Tanh"]), x, dev=device, at=ties)

    def call(self, x: str) -> Any:
        name = self.name()
        body = self.g.function(f"f_{name}", x="float", u="resource", v="resource")
        inner = Runnable(self.rng, body, f"{self.path}{name}/", self.paths)
        inner.floats, inner.handles = ["x"], ["u", "v"]
        body.returns((inner.fill(), "float"))
        inputs = [x, *self.rng.choices(self.handles, k=2)]
        types = ["float", "resource", "resource"]
        return self.g.call(name, f"f_{name}", inputs, types, ["float"], dev=self.device())


def configure(graph_def: Any, *, soft: bool) -> Any:
    """Returns the configuration of a Session, having given it to each call as well."""
    config = tf.compat.v1.ConfigProto(
        device_count={"CPU": 4}, allow_soft_placement=soft, log_device_placement=True
    )
    # The optimisers rewrite a graph after placement, which would hide nodes from the log.
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = tf.compat.v1.OptimizerOptions.L0
    for nodes in [graph_def.node, *(function.node_def for function in graph_def.library.function)]:
        for node in nodes:
            if node.op == "StatefulPartitionedCall":
                node.attr["config_proto"].s = config.SerializeToString()
    return config


def logged_placement(graph_def: Any, result: str, config: Any) -> dict[str, str] | None:
    """Returns the device that the log gives each node, or None if TensorFlow refuses."""
    with tf.Graph().as_default() as graph:
        tf.import_graph_def(graph_def, name="")
    sys.stdout.flush()
    standard_output = os.dup(1)
    with tempfile.TemporaryFile("w+") as log:
        os.dup2(log.fileno(), 1)
        try:
            with tf.compat.v1.Session("", graph, config) as session:
                session.run([op for op in graph.get_operations() if op.type == "AssignVariableOp"])
                session.run(f"{result}:0")
        # A nested call that fails cancels its callers, and either error may come first.
        except (tf.errors.InvalidArgumentError, tf.errors.CancelledError):
            return None
        finally:
            ctypes.CDLL(None).fflush(None)
            os.dup2(standard_output, 1)
            os.close(standard_output)
        log.seek(0)
        return dict(re.findall(r"^(\S+): \(\S+\): (\S+)$", log.read(), re.MULTILINE))


def write_case(seed: int, file: Path, answer: Path, *, soft: bool) -> None:
    """Writes a graph, and the Session's answer in the format of the oracle."""
    paths: dict[str, str] = {}
    main = Runnable(random.Random(seed), Builder(), "", paths)
    main.floats.append(main.g.const(main.name()))
    for _ in range(2):
        handle = main.g.var(main.name(), dev=main.device(may_be_absent=False))
        main.g.op(main.name(), "AssignVariableOp", handle, main.floats[0], dtype="float")
        main.handles.append(handle)
    main.floats.append(main.call(main.floats[0]))
    result = main.fill()
    config = configure(main.g.graph, soft=soft)
    write_graph(main.g.graph, file)
    devices = logged_placement(main.g.graph, result, config)
    if devices is None:
        answer.write_text("ERROR\t-\n")
    else:
        rows = sorted(f"{path}\t{devices[name]}\n" for name, path in paths.items())
        answer.write_text("".join(rows))

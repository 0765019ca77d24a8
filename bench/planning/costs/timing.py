"""Times planned models in TensorFlow, on two logical CPU devices with one thread each."""

import itertools
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

v1 = tf.compat.v1
DEVICES = 2
PROFILED_STEPS = 5


def compile_op(library: Path) -> None:
    source = Path(__file__).with_name("own_thread.cc")
    command = [os.environ.get("CXX", "g++"), "-std=c++17", "-shared", "-fPIC", "-w", "-DNDEBUG"]
    command += [*tf.sysconfig.get_compile_flags(), f"-I{sys.prefix}/include"]
    subprocess.run([*command, source, "-o", library, *tf.sysconfig.get_link_flags()], check=True)


class Runner:
    """A Session that runs one graph as it is placed."""

    def __init__(self, graph_def: Any, ops: Any | None) -> None:
        """Gives each device a thread with `ops`, or else lets the devices share two threads."""
        config = v1.ConfigProto(
            device_count={"CPU": DEVICES},
            intra_op_parallelism_threads=1,
            inter_op_parallelism_threads=DEVICES,
        )
        # The optimisers would fold, merge and fuse ops after they are placed.
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        config.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
        self.planned = {node.name: node.device for node in graph_def.node}
        setup = []
        with tf.Graph().as_default() as graph:
            tf.import_graph_def(graph_def, name="")
            for device, core in enumerate(sorted(os.sched_getaffinity(0))[:DEVICES]):
                with tf.device(f"/device:CPU:{device}"):
                    setup.append(ops.own_thread(core=core) if ops else tf.no_op())
        self.session = v1.Session("", graph, config)
        self.session.run(setup)
        shape = graph.get_tensor_by_name("x:0").shape
        self.feed = {"x:0": np.random.default_rng(0).random(shape, np.float32)}
        self.result = float(self.session.run("result:0", self.feed))

    def milliseconds(self) -> float:
        start = time.perf_counter()
        self.session.run("result:0", self.feed)
        return 1000 * (time.perf_counter() - start)

    def trace(self) -> Any:
        metadata = v1.RunMetadata()
        options = v1.RunOptions(trace_level=v1.RunOptions.FULL_TRACE)
        self.session.run("result:0", self.feed, options, metadata)
        return metadata

    def profile(self) -> bytes:
        """Returns the RunMetadata of the step of median time among several."""
        traces = sorted((self.trace() for _ in range(PROFILED_STEPS)), key=busy_time)
        return bytes(traces[PROFILED_STEPS // 2].SerializeToString())

    def verify(self) -> None:
        """Fails unless every op runs where it is planned, and no device runs two at once."""
        ran = {}
        for device in self.trace().step_stats.dev_stats:
            nodes = [node for node in device.node_stats if node.node_name in self.planned]
            ran |= {node.node_name: device.device for node in nodes}
            spans = sorted(
                (node.all_start_nanos, node.all_start_nanos + node.op_end_rel_nanos)
                for node in nodes
            )
            if any(start < end for (_, end), (start, _) in itertools.pairwise(spans)):
                sys.exit(f"{device.device} ran two ops at once")
        moved = [
            name for name in self.planned.keys() - {"x"} if ran.get(name) != self.planned[name]
        ]
        if moved:
            sys.exit(f"{len(moved)} ops did not run where they were planned, such as {moved[0]}")


def busy_time(metadata: Any) -> int:
    devices = metadata.step_stats.dev_stats
    return sum(node.all_end_rel_nanos for device in devices for node in device.node_stats)


def seconds_per_op(op: Callable[[Any, Any], Any], size: int, ops: Any) -> float:
    """Times a chain of an op on square matrices."""
    length = 20
    with tf.Graph().as_default() as graph:
        y = v1.placeholder(tf.float32, [size, size], name="x")
        for _ in range(length):
            y = op(y, tf.constant(1 / size, shape=[size, size]))
        tf.identity(y[0, 0], name="result")
    runner = Runner(graph.as_graph_def(), ops)
    return statistics.median(runner.milliseconds() for _ in range(9)) / 1000 / length


def speeds(ops: Any) -> dict[str, float]:
    """Returns a device's figures for a cluster file, from a product and a sum of matrices."""
    size = 512
    return {
        "flopsPerSecond": 2 * size**3 / seconds_per_op(tf.matmul, size, ops),
        "memoryBytesPerSecond": 3 * 4 * size**2 / seconds_per_op(tf.add, size, ops),
    }


def interleave(runners: dict[str, Runner], rounds: int) -> dict[str, list[float]]:
    """Times each runner once a round, in a new order, after a step that warms the caches."""
    times: dict[str, list[float]] = {name: [] for name in runners}
    dice = random.Random(0)
    for _ in range(rounds):
        for name in dice.sample(list(runners), len(runners)):
            runners[name].milliseconds()
            times[name].append(runners[name].milliseconds())
    return times

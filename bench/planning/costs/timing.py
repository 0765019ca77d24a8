"""Times planned models in TensorFlow, on two logical CPU devices with one thread each."""

import itertools
import math
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

v1 = tf.compat.v1
DEVICES = 2
CHAIN_LENGTH = 8
CHAIN_SIZE = 512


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

    def verify(self) -> None:
        """Fails unless every op runs where it is planned, and no device runs two at once."""
        ran: dict[str, str] = {}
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


def chain(op: Callable[[Any, Any], Any]) -> Any:
    """Returns a graph that repeats an op on square matrices."""
    shape = [CHAIN_SIZE, CHAIN_SIZE]
    with tf.Graph().as_default() as graph:
        y = v1.placeholder(tf.float32, shape, name="x")
        for _ in range(CHAIN_LENGTH):
            y = op(y, tf.constant(1 / CHAIN_SIZE, shape=shape))
        tf.identity(y[0, 0], name="result")
    return graph.as_graph_def()


@dataclass(frozen=True)
class Measurement:
    """What was measured of one model.

    `speeds` has a device's figures for a cluster file, and `profile` is a RunMetadata.
    """

    times: dict[str, list[float]]
    speeds: dict[str, float]
    profile: bytes


def measure(
    plans: dict[str, Any], also_shared: Iterable[str], ops: Any, rounds: int
) -> Measurement:
    """Times each plan once a round, in a new order, after a step that warms the caches.

    A machine's speed drifts, so every round also profiles a step and times a product and a sum.
    """
    runners = {name: Runner(graph_def, ops) for name, graph_def in plans.items()}
    alone = runners["one-device"]
    for name, runner in runners.items():
        runner.verify()
        if not math.isclose(runner.result, alone.result, rel_tol=1e-3, abs_tol=1e-3):
            sys.exit(f"the plan {name} changes the result")
    runners |= {f"{name}, shared threads": Runner(plans[name], None) for name in also_shared}
    runners |= {"product": Runner(chain(tf.matmul), ops), "sum": Runner(chain(tf.add), ops)}
    times: dict[str, list[float]] = {name: [] for name in runners}
    traces = []
    dice = random.Random(0)
    for _ in range(rounds):
        for name in dice.sample(list(runners), len(runners)):
            runners[name].milliseconds()
            times[name].append(runners[name].milliseconds())
            if name == "one-device":
                traces.append(alone.trace())
    for runner in runners.values():
        runner.session.close()
    chains_a_second = {op: 1000 / statistics.median(times.pop(op)) for op in ("product", "sum")}
    speeds = {
        "flopsPerSecond": CHAIN_LENGTH * 2 * CHAIN_SIZE**3 * chains_a_second["product"],
        "memoryBytesPerSecond": CHAIN_LENGTH * 3 * 4 * CHAIN_SIZE**2 * chains_a_second["sum"],
    }
    median_trace = sorted(traces, key=busy_time)[rounds // 2]
    return Measurement(times, speeds, bytes(median_trace.SerializeToString()))

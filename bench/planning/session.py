#!/usr/bin/env python3
"""Profiles a model with a loop and calls, plans it, and runs the plan in a real Session.

Run it with the Python of the oracle's TensorFlow. The Session has four CPU devices and soft
placement off. Exits with 1 if a result changes, or if an op runs elsewhere than the plan says.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import tensorflow as tf

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import SETTLE

DEVICES = 4
WIDTH = 256
TRIPS = 6
# A function's arguments are no ops of the model. After the Placer, the step that partitions a graph
# moves the other four, which do no work, next to their neighbours.
NOT_COMPARED = re.compile(r" = (_Arg|Enter|Exit|Switch|NextIteration)\(")


def layer(x: Any, weights: Any) -> Any:
    return tf.tanh(tf.matmul(x, weights, name="product"), name="activation")


def build(*, functional: bool) -> Any:
    """Returns two calls of one function beside a loop, as a `While` or as `Switch` and `Merge`."""
    if functional:
        tf.compat.v1.enable_control_flow_v2()
    else:
        tf.compat.v1.disable_control_flow_v2()
    with tf.Graph().as_default() as graph:
        x = tf.compat.v1.placeholder(tf.float32, [WIDTH, WIDTH], name="x")
        weights = tf.fill([WIDTH, WIDTH], 1 / WIDTH, name="weights")
        call = tf.function(layer)
        called = call(call(x, weights), weights)
        _, looped = tf.while_loop(
            lambda i, _: i < TRIPS, lambda i, state: (i + 1, layer(state, weights)), (0, x)
        )
        tf.reduce_sum(called + looped, name="result")
    return graph.as_graph_def(add_shapes=True)


def run(graph_def: Any) -> tuple[float, Any]:
    """Returns the result of one step, and its RunMetadata."""
    config = tf.compat.v1.ConfigProto(device_count={"CPU": DEVICES}, allow_soft_placement=False)
    # The optimisers rewrite a graph after placement, which would hide nodes from the profile.
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = tf.compat.v1.OptimizerOptions.L0
    with tf.Graph().as_default() as graph:
        tf.import_graph_def(graph_def, name="")
    feed = {"x:0": [[0.5] * WIDTH] * WIDTH}
    options = tf.compat.v1.RunOptions(trace_level=tf.compat.v1.RunOptions.FULL_TRACE)
    metadata = tf.compat.v1.RunMetadata()
    with tf.compat.v1.Session("", graph, config) as session:
        session.run("result:0", feed)  # The first step also sets the kernels up.
        return float(session.run("result:0", feed, options, metadata)), metadata


def moved_ops(plan: dict[str, str], metadata: Any) -> tuple[int, list[str]]:
    """Returns how many of the plan's ops the profile names, and those that ran elsewhere."""
    ran = {
        re.sub(r"/_\d+/", "/", node.node_name): device.device
        for device in metadata.step_stats.dev_stats
        for node in device.node_stats
        if not NOT_COMPARED.search(node.timeline_label)
    }
    shared = plan.keys() & ran.keys()
    return len(shared), sorted(node for node in shared if plan[node] != ran[node])


def check(loop: str, folder: Path) -> bool:
    graph_def = build(functional=loop == "while")
    expected, metadata = run(graph_def)
    model, profile = folder / f"{loop}.pb", folder / f"{loop}.profile.pb"
    model.write_bytes(graph_def.SerializeToString())
    profile.write_bytes(metadata.SerializeToString())
    planned = folder / "planned.pb"
    command = [*SETTLE, "plan", str(model), "--devices", f"cpu={DEVICES}", "-o", str(planned)]
    command += ["--objective", "makespan", "--iterations", "2000", "--format", "json"]
    holds = True
    for options in (["--method", "random"], ["--profile", str(profile)]):
        plan = json.loads(subprocess.check_output([*command, *options]))
        result, metadata = run(tf.compat.v1.GraphDef.FromString(planned.read_bytes()))
        compared, moved = moved_ops(plan["placement"], metadata)
        used = len(set(plan["placement"].values()))
        cells = [loop, plan["method"], plan["costs"]["source"], used, compared]
        cells += [", ".join(moved) or 0, "same" if result == expected else "differs"]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
        holds &= not moved and result == expected
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave models and profiles")
    keep = parser.parse_args().keep
    print("| Loop | Method | Costs | Devices used | Ops compared | Moved | Result |")
    print(f"|{' --- |' * 7}")
    with tempfile.TemporaryDirectory() as scratch:
        results = [check(loop, keep or Path(scratch)) for loop in ("while", "switch")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

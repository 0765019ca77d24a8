"""Each pass's pipeline, with the generator of the programs that exercise it."""

from collections.abc import Callable
from random import Random

import flow_programs as flow
import local_programs as local
import scalar_programs as scalar

Generator = Callable[[Random, int], str]

CHAINS = "tf-executor-convert-control-to-data-outputs"
SCCP = "sccp"

WITH_ORACLE: dict[str, Generator] = {
    "tf-colocate-tpu-copy-with-dynamic-shape": flow.copies,
    "func.func(tf-tpu-device-propagation)": flow.tpu_graph,
    "tf-resource-device-inference": flow.resources,
    CHAINS: flow.loop,
    CHAINS + "{composite-tpuexecute-side-effects=true}": flow.loop,
    "tf-device-cluster-formation": flow.clusters,
    "func.func(tf-tpu-colocate-composite-resource-ops)": flow.replicas,
    "func.func(tf-hoist-broadcast-read)": flow.replicas,
    "constant-op-device-assignment": local.placed,
    "func.func(tf-tensor-device-copy)": local.placed,
    "func.func(tf-launch-to-device-attribute)": local.placed,
    "func.func(tf-launch-to-device-attribute{legacy-graph-export=false})": local.islands,
    "func.func(tf-device-attribute-to-launch)": local.placed,
    "tf-device-mark-input-output-aliases": local.updates,
    "func.func(tf-readonly-references-to-resources)": local.references,
    "func.func(tf-canonicalize-compile-and-replicate-attributes)": local.marked,
    "func.func(tf-convert-to-legacy-compile-and-replicate-attributes)": local.marked,
    "strip-debuginfo": local.placed,
    SCCP: scalar.program,
}

# A large program must have no conflict, since the pass would stop there.
SCALING: dict[str, Generator] = WITH_ORACLE | {
    "tf-resource-device-inference": lambda dice, size: flow.resources(dice, size, devices=1),
    "func.func(tfrt-insert-gpu-transfers)": local.launches,
}

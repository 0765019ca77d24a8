"""Holds `check`, `fix` and `plan -o` against loading and running models in real TensorFlow.

Run it with the Python that `setup.sh` installs. It prints a Markdown table, and exits with 1 if
they disagree anywhere. A second run in the same folder asks TensorFlow only about what changed.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import loaders
import variants
import zoo
from loaders import Loader, Outcome, Placed

sys.path.append(str(Path(__file__).resolve().parents[1]))
from harness import add_classpath_option, batch_java, classpath_or_jar

HERE = Path(__file__).resolve().parent
DEVICES = ["--devices", f"cpu={zoo.CPUS}"]
COMMANDS = ["check", "fix", "move", "plan"]
# The best plan for so small a model often has one device, so a random plan is tried too.
METHODS = ["auto", "random"]
# The graph does not show how often a dataset runs its functions.
OPAQUE = {"function-dataset"}
FUSED_KERNEL = re.compile(r"_\w*Fused|_TensorToHashBucketFast")


@dataclass(frozen=True)
class Reply:
    """What a command gave, and the file that has its messages."""

    status: int
    result: str
    log: Path


class Trial:
    """Runs Settle and TensorFlow, and counts how often each claim holds."""

    def __init__(self, classpath: str, folder: Path) -> None:
        self.cache, self.output = folder / "verdicts", folder / "output"
        self.cache.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(self.output, ignore_errors=True)
        self.output.mkdir()
        javac = ["javac", "-proc:none", "-cp", classpath, "-d", str(self.output)]
        subprocess.run([*javac, str(HERE / "RunAll.java")], check=True)
        command = [*batch_java(f"{classpath}:{self.output}"), "dev.settle.cli.RunAll"]
        pipe = subprocess.PIPE
        self.jvm = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.tried: Counter[str] = Counter()
        self.held: Counter[str] = Counter()
        self.ops = self.fused_astray = 0

    def settle(self, name: str, *arguments: str | Path) -> Reply:
        result, log = self.output / f"{name}.out", self.output / f"{name}.err"
        assert self.jvm.stdin and self.jvm.stdout
        print(result, log, *arguments, *DEVICES, sep="\t", file=self.jvm.stdin, flush=True)
        return Reply(int(self.jvm.stdout.readline()), result.read_text(), log)

    def tensorflow(self, model: Path, loader: Loader, meta_graph: int = -1) -> Outcome:
        return loaders.run(model, loader, self.cache, meta_graph)

    def claim(self, claim: str, model: Path, evidence: object, *, holds: bool) -> None:
        self.tried[claim] += 1
        self.held[claim] += holds
        if not holds:
            detail = " ".join(str(evidence).split())[:500]
            print(f"Not so: {claim}: {model}: {detail}", file=sys.stderr, flush=True)


def meta_graphs(model: Path) -> dict[int, str]:
    """Returns the tags of each meta graph, by its index from the end."""
    graphs = variants.read(model).meta_graphs
    return {i: ",".join(graphs[i].meta_info_def.tags) for i in range(-len(graphs), 0)}


def compare_check(trial: Trial, model: Path) -> None:
    for index, tags in meta_graphs(model).items():
        for loader, options in [(Loader.SESSION, []), (Loader.SOFT_SESSION, ["--soft"])]:
            command = " ".join(["check", *options])
            name = f"{model.name}.check-{tags}{''.join(options)}"
            reply = trial.settle(name, "check", model, "--tags", tags, *options)
            if error := trial.tensorflow(model, loader, index).error:
                claim = f"`{command}` exits with 1 if the Session fails"
                trial.claim(claim, model, error, holds=reply.status == 1)
            else:
                claim = f"`{command}` exits with 0 if the Session runs"
                trial.claim(claim, model, reply.result, holds=reply.status == 0)
            if reply.status == 0 and loader is Loader.SESSION:
                error = trial.tensorflow(model, Loader.LOAD, index).error
                claim = "What `check` passes also runs after `tf.saved_model.load`"
                trial.claim(claim, model, error, holds=not error)


def compare_fix(trial: Trial, model: Path, plain: Path) -> None:
    fixed = trial.output / f"{model.name}.fixed"
    reply = trial.settle(fixed.name, "fix", model, "-o", fixed)
    if error := trial.tensorflow(plain, Loader.SESSION).error:
        claim = "`fix` refuses a model that fails even with no requests"
        trial.claim(claim, model, error, holds=reply.status == 1 and not fixed.exists())
        return
    evidence = reply.result + reply.log.read_text()
    trial.claim("`fix` writes every other model", model, evidence, holds=reply.status == 0)
    if reply.status == 0:
        for loader, way in [(Loader.SESSION, "in a Session"), (Loader.LOAD, "in Python")]:
            for index in meta_graphs(model):
                outcome = trial.tensorflow(fixed, loader, index)
                is_same = outcome.computes(trial.tensorflow(plain, Loader.SESSION, index))
                claim = f"The fixed model computes the same {way}"
                trial.claim(claim, fixed, outcome.error, holds=is_same)


def compare_move(trial: Trial, model: Path, reference: Outcome) -> None:
    """Puts a model that has no requests on its second device."""
    moved = trial.output / f"{model.name}.moved"
    reply = trial.settle(moved.name, "fix", model, "--map", "=CPU:1", "-o", moved)
    trial.claim("`fix --map =CPU:1` writes it", model, reply.result, holds=reply.status == 0)
    ways = {Loader.TRACED_SESSION: "in a Session"}
    if variants.read(model).meta_graphs[-1].HasField("object_graph_def"):
        ways[Loader.TRACED_LOAD_WITH_DEVICES] = "in Python"
    for loader, way in ways.items() if reply.status == 0 else []:
        outcome = trial.tensorflow(moved, loader)
        claim = f"The moved model computes the same {way}"
        trial.claim(claim, moved, outcome.error, holds=outcome.computes(reference))
        astray = [each for each in outcome.variables if not each.device.endswith("CPU:1")]
        trial.claim(f"Its variables are on CPU:1 {way}", moved, astray, holds=not astray)


def planned_devices(op: Placed, plan: dict[str, str]) -> set[str]:
    """TensorFlow leaves out the calls that it did not inline, so a name may fit several nodes."""
    return {device for node, device in plan.items() if f"/{node}".endswith(f"/{op.name}")}


def compare_devices(
    trial: Trial, planned: Path, plan: dict[str, str], outcome: Outcome, way: str
) -> None:
    """Grappler picks the device of a kernel that it fuses, so those are counted apart."""
    named = [op for op in outcome.ops if op.kernel != "_Arg" and planned_devices(op, plan)]
    astray = [op for op in named if op.device not in planned_devices(op, plan)]
    trial.ops += len(named)
    unfused = [op for op in astray if not FUSED_KERNEL.match(op.kernel)]
    trial.fused_astray += len(astray) - len(unfused)
    claim = f"Its unfused ops run where planned {way}"
    trial.claim(claim, planned, unfused, holds=bool(named) and not unfused)
    if outcome.variables:
        moved = [each for each in outcome.variables if plan.get(each.name) != each.device]
        trial.claim(f"Its variables are where planned {way}", planned, moved, holds=not moved)


def compare_plan(trial: Trial, model: Path, reference: Outcome, method: str) -> None:
    planned = trial.output / f"{model.name}.{method}"
    search = [
        "--objective",
        "makespan",
        "--method",
        method,
        "--iterations",
        "200",
        "--threads",
        "1",
    ]
    step = ["--batch", "4096", "--format", "json"]
    reply = trial.settle(planned.name, "plan", model, *search, *step, "-o", planned)
    messages = reply.log.read_text()
    is_written = planned.exists()
    if model.name in OPAQUE:
        claim = "`plan` asks for a profile of an opaque op"
        trial.claim(claim, model, messages, holds=not is_written and "--profile" in messages)
    else:
        trial.claim("`plan -o` writes every other model", model, messages, holds=is_written)
    if not is_written:
        return
    plan = json.loads(reply.result)["placement"]
    ways = {Loader.TRACED_SESSION: "in a Session"}
    if variants.read(model).meta_graphs[-1].HasField("object_graph_def"):
        ways[Loader.TRACED_LOAD_WITH_DEVICES] = "in Python"
        is_told = "SAVE_VARIABLE_DEVICES" in messages + reply.result
        trial.claim("`plan -o` names the option to load it with", planned, messages, holds=is_told)
    for loader, way in ways.items():
        outcome = trial.tensorflow(planned, loader)
        claim = f"The planned model computes the same {way}"
        trial.claim(claim, planned, outcome.error, holds=outcome.computes(reference))
        if not outcome.error:
            compare_devices(trial, planned, plan, outcome, way)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the models and TensorFlow's verdicts")
    parser.add_argument("--models", default="", help="a pattern for the names of those to try")
    parser.add_argument("--only", choices=COMMANDS, action="append")
    parser.add_argument("--every-device", action="store_true", help="try each one at each site")
    add_classpath_option(parser)
    args = parser.parse_args()
    commands = args.only or COMMANDS
    copies = args.folder / "variants"
    trial = Trial(classpath_or_jar(args.classpath), args.folder)
    with trial.jvm:
        for turn, model in enumerate(zoo.build(args.folder / "zoo")):
            if not re.search(args.models, model.name):
                continue
            plain = variants.without_requests(model, copies)
            edited = variants.with_requests(model, copies, turn, every=args.every_device)
            for each in [model, *edited]:
                if "check" in commands:
                    compare_check(trial, each)
                if "fix" in commands:
                    compare_fix(trial, each, plain)
            if "move" in commands and not trial.tensorflow(plain, Loader.SESSION).error:
                compare_move(trial, plain, trial.tensorflow(plain, Loader.SESSION))
            if "plan" in commands and not trial.tensorflow(model, Loader.SESSION).error:
                for method in METHODS:
                    compare_plan(trial, model, trial.tensorflow(plain, Loader.SESSION), method)
    print("| Claim | Tried | Holds |\n| --- | --- | --- |")
    for claim, tried in trial.tried.items():
        print(f"| {claim} | {tried} | {trial.held[claim]} |")
    if trial.ops:
        print(f"\nOf {trial.ops} traced ops, {trial.fused_astray} were fused onto another device.")
    return 0 if trial.held == trial.tried else 1


if __name__ == "__main__":
    sys.exit(main())

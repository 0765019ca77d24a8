#!/usr/bin/env python3
"""Times `settle shard` beside Shardy, on a transformer with unrolled layers on 256 devices.

Run it with the reference's Python, which has jaxlib. Each run of Settle is a fresh process, timed
by the clock. Shardy runs in this process, on one thread, and its times leave out starting and
printing. The two take turns. Prints medians with their ranges, and each ratio beside its target.
"""

import argparse
import functools
import importlib
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

SETTLE = Path(__file__).resolve().parents[2] / "settle"
CACHE = Path.home() / ".cache" / "settle-bench" / "sharding"
LAYERS = 80

Samples = dict[str, list[float]]


def program(layers: int) -> Path:
    """Returns the file of the reference's `llm` program, with that many layers."""
    file = CACHE / f"llm_{layers}.mlir"
    if not file.exists():
        real = importlib.import_module("real")
        transformer = real.Transformer
        vars(real)["Transformer"] = lambda *a, **k: transformer(*a, **k | {"layers": layers})
        text = real.llm().as_text()
        vars(real)["Transformer"] = transformer
        CACHE.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return file


def time_shardy(file: Path, samples: Samples) -> None:
    oracle = importlib.import_module("propagate")
    text = file.read_text()
    context = oracle.shared_context()
    prepare, fixpoint = oracle.pipeline(context)
    passes = oracle.PassManager.parse(f"builtin.module({prepare},{fixpoint})", context)
    passes.enable_verifier(False)
    start = time.perf_counter()
    module = oracle.parse(text)
    parsed = time.perf_counter()
    passes.run(module.operation)
    done = time.perf_counter()
    samples["Shardy: preparation and fixpoint, s"].append(done - parsed)
    samples["Shardy: with parsing, s"].append(done - start)


def time_settle(settle: list[str], file: Path, form: str, label: str, samples: Samples) -> None:
    command = [*settle, "shard", str(file), "--format", form, "--stats"]
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        # A child's own peak starts from its parent's size, so the JVM's is read while it runs.
        peak = 0
        while os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        errors.seek(0)
        stats = errors.read()
    solving = re.search(r"solve\D*([\d.]+)", stats)
    if process.wait() != 0 or not solving:
        sys.exit(f"{shlex.join(command)} failed:\n{stats}")
    samples[f"{label}: process, s"].append(seconds)
    samples[f"{label}: memory, MB"].append(peak / 1024)
    if form == "tsv":
        samples[f"{label}: preparation and propagation, s"].append(float(solving[1]) / 1000)


def print_ratio(samples: Samples, title: str, above: str, below: str, target: str) -> None:
    ratios = [a / b for a, b in zip(samples[above], samples[below], strict=True)]
    print(f"{title}: {summary(ratios)}; target {target}")


def summary(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the folder that has oracle/ and generate/")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--large", action="store_true", help="scale to 800 layers, not from 8")
    parser.add_argument("--settle", default=shlex.quote(str(SETTLE)), help="runs Settle")
    args = parser.parse_args()
    sys.path[:0] = [str(args.reference / "oracle"), str(args.reference / "generate")]
    settle = shlex.split(args.settle)
    small, large = (LAYERS, 10 * LAYERS) if args.large else (LAYERS // 10, LAYERS)
    files = {layers: program(layers) for layers in (small, large)}
    time_settle(settle, files[small], "tsv", "", defaultdict(list))  # The launcher may build.

    samples: Samples = defaultdict(list)
    for _ in range(args.runs):
        time_shardy(files[LAYERS], samples)
        for layers, file in files.items():
            time_settle(settle, file, "tsv", f"{layers} layers, tsv", samples)
        time_settle(settle, files[LAYERS], "text", f"{LAYERS} layers, text", samples)
    for name, values in samples.items():
        print(f"{name}: {summary(values)}")

    ratio = functools.partial(print_ratio, samples)
    ours = f"{LAYERS} layers, tsv: preparation and propagation, s"
    ratio("Propagation, times faster", "Shardy: preparation and fixpoint, s", ours, "at least 5")
    for form in ("tsv", "text"):
        ours = f"{LAYERS} layers, {form}: process, s"
        ratio(f"Process with {form}, over Shardy", ours, "Shardy: with parsing, s", "at most 0.5")
    for measure in ("preparation and propagation, s", "process, s", "memory, MB"):
        above, below = (f"{layers} layers, tsv: {measure}" for layers in (large, small))
        ratio(f"Ten times the layers, {measure.rpartition(',')[0]}", above, below, "at most 12")


if __name__ == "__main__":
    main()

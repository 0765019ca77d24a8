#!/usr/bin/env python3
"""Times writing, opening and using reports in headless Chromium, and prints Markdown tables."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from browser import Browser, chromium

ROOT = Path(__file__).resolve().parent.parent.parent
SETTLE = shlex.split(os.environ["SETTLE"]) if "SETTLE" in os.environ else [str(ROOT / "settle")]
MODELS = "placer/cases/models"
SMALL, INCEPTION = "LSTM, 274 nodes", "Inception training, 16,267 nodes"
SMALL_FILE = "lstm_v1_infer.pb"
GENERATED = "300 generated nodes"
GPUS = 4
OPS_A_LAYER = 5
MOST_TIMES_SLOWER = 3

# What "usable" is taken to mean.
SLOWEST_OPENING_MS = 5000
SLOWEST_ACTION_MS = 1000

ACTIONS = {
    "Open a group": "click('.group:not(.open) .toggle')",
    "Search and reveal": """
        const field = document.querySelector('#search');
        field.value = 'relu';
        field.dispatchEvent(new Event('input'));
        click('#matches .match:nth-last-child(2)')""",
    "Choose a finding": "click('.finding')",
    "Light up a device": "click('#legend .share-row')",
}
CLICK = """const click = (selector) =>
    document.querySelector(selector).dispatchEvent(new MouseEvent('click', { bubbles: true }));"""


@dataclass(frozen=True)
class Figures:
    """The medians for one graph, in milliseconds unless named otherwise."""

    write: float
    mebibytes: float
    opening: float
    actions: dict[str, float]


def node(name: str, op: str, device: str, *inputs: str) -> str:
    fields = [f'name: "{name}" op: "{op}" device: "{device}"']
    fields += [f'input: "{each}"' for each in inputs]
    fields.append(f'attr {{ key: "{"T" if inputs else "dtype"}" value {{ type: DT_FLOAT }} }}')
    shape = "shape { dim { size: 256 } dim { size: 256 } }"
    fields.append(f'attr {{ key: "_output_shapes" value {{ list {{ {shape} }} }} }}')
    return f"node {{ {' '.join(fields)} }}\n"


def generate(path: Path, ops: int, separator: str) -> Path:
    """Writes towers of residual layers whose weights are on the CPU. With `_`, it has no scope."""
    with path.open("w") as out:
        for gpu in range(GPUS):
            device, last = f"/gpu:{gpu}", ""
            for layer in range(ops // GPUS // OPS_A_LAYER):
                scope = f"tower{gpu}{separator}layer{layer}{separator}"
                weights = scope + "weights"
                out.write(node(weights, "Placeholder", "/cpu:0"))
                out.write(node(scope + "matmul", "MatMul", device, last or weights, weights))
                out.write(node(scope + "square", "Square", device, scope + "matmul"))
                out.write(node(scope + "relu", "Relu", device, scope + "square"))
                out.write(node(scope + "add", "AddV2", device, scope + "relu", last or weights))
                last = scope + "add"
    return path


def measure(browser: Browser, model: Path, page: Path, repeats: int) -> Figures:
    command = [*SETTLE, "report", str(model), "--devices", f"cpu=1,gpu={GPUS}", "--soft", "-o"]
    start = time.perf_counter()
    subprocess.run([*command, page], check=True, stdout=sys.stderr)
    write = 1000 * (time.perf_counter() - start)
    browser.open(page)  # The browser's own first-use costs are not the page's.
    openings = []
    # The LSTM is only a yardstick for opening: it has no ReLU to find, and no finding.
    scripts = {} if model.name == SMALL_FILE else ACTIONS
    actions: dict[str, list[float]] = {name: [] for name in scripts}
    for _ in range(repeats):
        openings.append(browser.open(page))
        for name, script in scripts.items():
            actions[name].append(browser.time(CLICK + script))
    medians = {name: median(times) for name, times in actions.items()}
    return Figures(write, page.stat().st_size / 2**20, median(openings), medians)


def print_tables(results: dict[str, Figures]) -> None:
    print("### Reports, in ms unless stated\n")
    print(f"| Graph | Write | MiB | Open | {' | '.join(ACTIONS)} |")
    print("|---" * (4 + len(ACTIONS)) + "|")
    for name, each in results.items():
        cells = [f"{ms:,.0f}" for ms in each.actions.values()] or ["-"] * len(ACTIONS)
        times = " | ".join([f"{each.opening:,.0f}", *cells])
        print(f"| {name} | {each.write:,.0f} | {each.mebibytes:.1f} | {times} |")

    large = [each for name, each in results.items() if name.startswith("100,000")]
    targets = [
        ("100,000 nodes: opening, ms", max(each.opening for each in large), SLOWEST_OPENING_MS),
        (
            "100,000 nodes: slowest action, ms",
            max(ms for each in large for ms in each.actions.values()),
            SLOWEST_ACTION_MS,
        ),
    ]
    if INCEPTION in results:
        for small in (SMALL, GENERATED):
            ratio = results[INCEPTION].opening / results[small].opening
            targets.append((f"Opening: Inception ÷ {small}", ratio, MOST_TIMES_SLOWER))
    print("\n| Measure | Figure | At most | |\n|---|---|---|---|")
    for name, figure, most in targets:
        print(
            f"| {name} | {figure:,.1f} | {most:,} | {'met' if figure <= most else '**missed**'} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help=f"the folder that holds {MODELS}")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        models = {GENERATED: generate(folder / "small.pbtxt", 300, "/")}
        if options.corpus:
            models[SMALL] = options.corpus / MODELS / SMALL_FILE
            models[INCEPTION] = options.corpus / MODELS / "inceptionv3_train.pb"
        else:
            print("Without --corpus, the real models are left out.", file=sys.stderr)
        models["100,000 nodes"] = generate(folder / "large.pbtxt", 100_000, "/")
        models["100,000 nodes, no scopes"] = generate(folder / "flat.pbtxt", 100_000, "_")
        print_tables(
            {
                name: measure(browser, model, folder / f"{model.stem}.html", options.repeats)
                for name, model in models.items()
            }
        )


if __name__ == "__main__":
    main()

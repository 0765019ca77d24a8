#!/usr/bin/env python3
"""Times writing, opening and using the report of a sharded program, and prints a Markdown table."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from browser import chromium
from run import ACTIONS, CLICK, SETTLE

SHARDED_ACTIONS = {
    "Open a group": ACTIONS["Open a group"],
    "Search and explain": ACTIONS["Search and reveal"].replace("relu", "dot_general"),
    "Light up a sharding": ACTIONS["Light up a device"],
    "Light up collectives": "click('#traffic tbody tr')",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="StableHLO with a dot_general and a collective")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    subprocess.run([*SETTLE, "--version"], check=True, stdout=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        page = Path(scratch) / "page.html"
        start = time.perf_counter()
        subprocess.run([*SETTLE, "report", options.program, "-o", page], check=True)
        times = {"Write": [1000 * (time.perf_counter() - start)]}
        browser.open(page)  # The browser's own first-use costs are not the page's.
        for _ in range(options.repeats):
            times.setdefault("Open", []).append(browser.open(page))
            for name, script in SHARDED_ACTIONS.items():
                times.setdefault(name, []).append(browser.time(CLICK + script))
        print(f"### {options.program.name}: a page of {page.stat().st_size / 2**20:.1f} MiB\n")
    print("| Step | Median, ms | Range |\n|---|---|---|")
    for name, each in times.items():
        print(f"| {name} | {median(each):,.0f} | {min(each):,.0f} to {max(each):,.0f} |")


if __name__ == "__main__":
    main()

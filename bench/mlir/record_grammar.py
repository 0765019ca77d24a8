#!/usr/bin/env python3
"""Records what mlir-opt makes of each row of the reader's tables of grammar.

A row is `text => answer`. The answer is MLIR's own spelling of the text, or `refused`. To add a
case, add a row with only the text, and run this script. RecordedGrammarTest reads the tables.
"""

import re
import subprocess
from pathlib import Path

import same

ROOT = Path(__file__).resolve().parents[2]
TABLES = ROOT / "graph/src/test/resources/dev/settle/graph/mlir/recorded"
ARROW = " => "
OPTIONS = ["--allow-unregistered-dialect", "--mlir-print-op-generic", "--mlir-print-local-scope"]

# For each table: the program around a text, and where the answer stands in what MLIR prints.
FRAMES = {
    "types": ('%a = "t.n"() : () -> (TEXT)', r'"t.n"\(\) : \(\) -> (.*) \}\) : \(\) -> \(\)$'),
    "attributes": ('"t.n"() {a = [TEXT]} : () -> ()', r'"t.n"\(\) \{a = \[(.*)\]\} : \(\) -> '),
    "locations": ('"t.n"() : () -> () TEXT', r'"t.n"\(\) : \(\) -> \(\) (.*) \}\) : \(\) -> '),
    "programs": ("TEXT", r"(.*)"),
}


def answer(table: str, text: str) -> str:
    frame, place = FRAMES[table]
    locations = ["--mlir-print-debuginfo"] if table == "locations" else []
    done = subprocess.run(
        [same.find_mlir_opt(), *OPTIONS, *locations],
        input=frame.replace("TEXT", text),
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        return "refused"
    one_line = " ".join(line.partition("  // ")[0].strip() for line in done.stdout.splitlines())
    found = re.search(place, one_line.strip())
    if found is None:
        raise SystemExit(f"no answer for {text} in {one_line}")
    return found.group(1)


def main() -> None:
    for table in FRAMES:
        file = TABLES / f"{table}.txt"
        texts = [row.partition(ARROW)[0] for row in file.read_text().splitlines()]
        file.write_text("".join(text + ARROW + answer(table, text) + "\n" for text in texts))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Lists the values whose sharding the real Shardy changes when independent ops are reordered.

It prints `file<TAB>function<TAB>value` for each, and a line with only the file for every program.
OrderAccuracy.java compares Settle's answer with that. Run it with the oracle's Python.
"""

import argparse
import importlib
import sys
from pathlib import Path

LARGE_ROWS = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the corpus's stablehlo folder")
    parser.add_argument("programs", type=Path, nargs="+", help="StableHLO files")
    parser.add_argument("--shuffles", type=int, default=32, help="a quarter for large programs")
    args = parser.parse_args()
    sys.path.insert(0, str(args.corpus / "oracle"))
    oracle = importlib.import_module("propagate")
    for path in args.programs:
        if "generic.mlir" in path.name:
            continue
        text = oracle.read(path)
        rows = oracle.Program(text).propagate()
        changed: set[int] = set()
        for seed in range(args.shuffles // (4 if len(rows) > LARGE_ROWS else 1)):
            program = oracle.Program(text)
            program.shuffle(seed)
            others = program.propagate()
            changed |= {i for i, row in enumerate(rows) if row.sharding != others[i].sharding}
        print(path)
        for i in sorted(changed):
            print(path, rows[i].function, rows[i].value, sep="\t")
        sys.stdout.flush()


if __name__ == "__main__":
    main()

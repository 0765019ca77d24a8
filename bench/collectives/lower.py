#!/usr/bin/env python3
"""Lowers a set of programs with JAX into a folder.

Usage: lower.py development|held_out|single_ops FOLDER
"""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for program in importlib.import_module(sys.argv[1]).PROGRAMS:
        (folder / f"{program.__name__}.mlir").write_text(program())

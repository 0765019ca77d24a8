#!/usr/bin/env python3
"""Records Shardy's shardings and XLA's collectives for a folder of programs, in the corpus's layout.

Usage: record.py CORPUS FOLDER
"""

import importlib
import sys
from pathlib import Path


def record(corpus: Path, folder: Path) -> None:
    sys.path.insert(0, str(corpus / "stablehlo" / "oracle"))
    compiled, propagate = map(importlib.import_module, ("compiled", "propagate"))
    index = ["input\texpected\txla\trematerializations\targument_bytes\toutput_bytes"]
    collectives = [f"input\t{compiled.HEADER}"]
    for path in sorted(folder.glob("*.mlir")):
        text, expected = path.read_text(), path.with_suffix(".shardings.tsv")
        expected.write_text(propagate.table(propagate.solve(text)[0]))
        outcome = compiled.compile_text(text)
        collectives += (f"{path.name}\t{line}" for line in outcome.collectives)
        facts = (outcome.status, outcome.rematerializations, *(outcome.memory[:2] or "--"))
        index.append("\t".join(map(str, (path.name, expected.name, *facts))))
    (folder / "collectives.tsv").write_text("\n".join(collectives) + "\n")
    (folder / "index.tsv").write_text("\n".join(index) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]), Path(sys.argv[2]))

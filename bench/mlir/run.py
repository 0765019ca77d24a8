#!/usr/bin/env python3
"""Says how many MLIR files are the same program, by same.py, after Settle has printed them.

Each file is printed in custom and in generic form, and Settle must read its own output too. Lists
the failures, then a count for each folder. Exits with 1 if any file fails.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from normal_forms import REFUSED, normal_forms

HERE = Path(__file__).resolve().parent
JAR = HERE.parent.parent / "src" / "target" / "settle.jar"
FORMS = ("custom", "generic")
OP_NAME = re.compile(r'"([\w.]+)"\(')


def difference(expected: str, actual: str) -> str:
    """Names the first op that differs, and shows both texts from just before the difference."""
    at = len(os.path.commonprefix([expected, actual]))
    line_start = expected.rfind("\n", 0, at) + 1
    op = OP_NAME.search(expected[line_start:].partition("\n")[0])
    start = max(line_start, at - 50)
    wanted, got = (text[start : at + 110].partition("\n")[0] for text in (expected, actual))
    return f"{op.group(1) if op else 'a region'}\n    want {wanted}\n    got  {got}"


def failures(files: list[Path], java: list[str], out: Path) -> dict[Path, str]:
    prefixes = {file: out / f"{file.parent.name}-{file.stem}" for file in files}
    for prefix in prefixes.values():
        Path(f"{prefix}.error").unlink(missing_ok=True)
    jobs = "".join(f"{file}\t{prefix}\n" for file, prefix in prefixes.items())
    subprocess.run(java, input=jobs, text=True, check=True)
    errors = {file: Path(f"{prefix}.error") for file, prefix in prefixes.items()}
    failed = {file: error.read_text() for file, error in errors.items() if error.exists()}
    read = [file for file in files if file not in failed]
    expected = dict(zip(read, normal_forms([file.read_bytes() for file in read]), strict=True))
    for form in reversed(FORMS):
        read = [file for file in read if file not in failed]
        printed = [Path(f"{prefixes[file]}.{form}").read_bytes() for file in read]
        for file, actual in zip(read, normal_forms(printed), strict=True):
            if actual.startswith(REFUSED):
                failed[file] = f"differs\t{form}: {actual}"
            elif actual != expected[file]:
                failed[file] = f"differs\t{form}: {difference(expected[file], actual)}"
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="folders of .mlir files")
    parser.add_argument("--only", default="", help="a regex that a file's path must contain")
    parser.add_argument("--using", default="", help="a regex that a file's text must contain")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep what Settle printed")
    parser.add_argument("--java", type=shlex.split, help="the command that runs ReadAll")
    options = parser.parse_args()
    files = [
        file
        for folder in options.folders
        for file in sorted(folder.glob("*.mlir"))
        if re.search(options.only, str(file))
        and re.search(options.using, file.read_text(errors="replace"))
    ]
    java = options.java or ["java", "-cp", str(JAR), str(HERE / "ReadAll.java")]
    with tempfile.TemporaryDirectory() as scratch:
        out = options.keep or Path(scratch)
        out.mkdir(parents=True, exist_ok=True)
        failed = failures(files, java, out)
    for file in sorted(failed):
        print(file, failed[file], sep="\t")
    for folder, total in Counter(file.parent for file in files).items():
        kinds = Counter(why.partition("\t")[0] for f, why in failed.items() if f.parent == folder)
        rest = "".join(f", {count} {kind}" for kind, count in sorted(kinds.items()))
        print(f"{folder}: {total - kinds.total()} of {total} are the same{rest}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Says how many values get the sharding that Shardy gives them, with and without XLA's rewrites.

Run it with the reference's Python, which has jaxlib. Each folder holds programs, as NAME.mlir or
NAME.mlir.gz. Shardy is run on those that have no NAME.shardings.tsv. Scalars always agree and are
not counted. Lists the first differences, then a line for each set. Exits with 1 if any differs.
"""

import argparse
import gzip
import importlib
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
JAR = HERE.parent.parent / "src" / "target" / "settle.jar"
COLUMNS = {"sharding": 2, "as_compiled": 3}
UNCOUNTED = ("[]", "none")

Table = list[list[str]]


def read(file: Path) -> str | None:
    """Returns the text of a file or of its gzipped form, if either exists."""
    packed = file.with_name(file.name + ".gz")
    if packed.exists():
        return gzip.decompress(packed.read_bytes()).decode()
    return file.read_text() if file.exists() else None


def table(text: str) -> Table:
    return [line.split("\t") for line in text.splitlines()]


def ask_shardy(program: str) -> str:
    oracle = importlib.import_module("propagate")
    return str(oracle.table(oracle.solve(program)[0]))


def programs_of(folder: Path) -> dict[str, tuple[str, str]]:
    """Returns the text and the expected table of each program, by name."""
    programs = {}
    for name in sorted({file.name.partition(".")[0] for file in folder.glob("*.mlir*")}):
        text = read(folder / f"{name}.mlir")
        if text is not None and name != "generic":
            programs[name] = text, read(folder / f"{name}.shardings.tsv") or ask_shardy(text)
    return programs


def generated(module: str, kind: str, first: int, count: int) -> dict[str, tuple[str, str]]:
    generator = getattr(importlib.import_module(module), kind)
    texts = {f"seed_{seed}": generator(seed).program() for seed in range(first, first + count)}
    return {name: (text, ask_shardy(text)) for name, text in texts.items()}


def ask_settle(programs: dict[str, tuple[str, str]], java: list[str]) -> dict[str, Table]:
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, _) in programs.items():
            Path(folder, f"{name}.mlir").write_text(text)
        subprocess.run([*java, str(HERE / "Propagate.java"), folder], check=True)
        return {name: table(Path(folder, f"{name}.settle.tsv").read_text()) for name in programs}


def compare(title: str, programs: dict[str, tuple[str, str]], java: list[str]) -> bool:
    """Prints how far Settle agrees on a set of programs, and returns whether it does on all."""
    answers = ask_settle(programs, java)
    equal = dict.fromkeys(COLUMNS, 0)
    total = exact = 0
    for name, (_, stored) in programs.items():
        expected, actual = table(stored)[1:], answers[name]
        total += sum(row[2] not in UNCOUNTED for row in expected)
        if len(expected) != len(actual):
            print(f"{name}: {len(actual)} rows for {len(expected)}: {' '.join(actual[0])}")
            continue
        pairs = list(zip(expected, actual, strict=True))
        for column, at in COLUMNS.items():
            equal[column] += sum(e[2] not in UNCOUNTED and e[at] == a[at] for e, a in pairs)
        different = [(e, a) for e, a in pairs if e[:5] != a]
        exact += not different
        for e, a in different[:2]:
            print(f"{name}: Shardy {' '.join(e[:4])}; Settle {' '.join(a[:4])}")
    rates = ", ".join(f"{column} {n:,} ({n / max(total, 1):.3%})" for column, n in equal.items())
    print(f"{title}: {exact} of {len(programs)} programs exact; of {total:,} values, {rates}")
    return exact == len(programs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the folder that has oracle/ and generate/")
    parser.add_argument("folders", type=Path, nargs="*", help="folders of programs")
    parser.add_argument("--random", type=int, nargs=2, metavar=("FIRST_SEED", "COUNT"))
    parser.add_argument("--hard", type=int, nargs=2, metavar=("FIRST_SEED", "COUNT"))
    parser.add_argument("--java", default=f"java -cp {shlex.quote(str(JAR))}", help="runs Settle")
    args = parser.parse_args()
    sys.path[:0] = [str(args.reference / "oracle"), str(args.reference / "generate")]
    java = shlex.split(args.java)
    agreed = [compare(str(folder), programs_of(folder), java) for folder in args.folders]
    if args.random:
        programs = generated("random_programs", "Generator", *args.random)
        agreed.append(compare("random", programs, java))
    if args.hard:
        programs = generated("hard_programs", "HardGenerator", *args.hard)
        agreed.append(compare("hard", programs, java))
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())

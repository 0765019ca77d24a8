"""What Settle says of a value, as SolveAll.java writes it."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

INTEGER_TYPE = re.compile(r"(?:(?:vector|tensor)<(?:[\d?\[\]]+x)*)?(?:i(\d+)|index)>?")
FLOAT_CODES = {"f16": "e", "f32": "f", "f64": "d"}


def width_of(kind: str) -> int:
    """Returns the bits of an integer type or of its elements, or 0 for any other type."""
    match = INTEGER_TYPE.fullmatch(kind)
    return int(match.group(1) or 64) if match else 0


def integers(constant: str) -> list[int] | None:
    """Returns the elements of an integer attribute, or just one if all are equal. True is 1."""
    literal = constant.partition(" : ")[0].replace("true", "1").replace("false", "0")
    if not re.fullmatch(r"(dense<)?[-\d\[\], ]+>?", literal):
        return None
    numbers = [int(number) for number in re.findall(r"-?\d+", literal)]
    if not numbers:
        return None
    return numbers[:1] if len(set(numbers)) == 1 else numbers


def float_bits(constant: str) -> int | None:
    """Returns the bits of a finite scalar float, read as signed."""
    literal, _, kind = constant.partition(" : ")
    if kind not in FLOAT_CODES or literal.startswith("0x"):
        return None
    packed = struct.pack("<" + FLOAT_CODES[kind], float(literal))
    return int.from_bytes(packed, "little", signed=True)


@dataclass(frozen=True)
class Claim:
    constant: str
    range: str
    is_live: bool

    def bounds(self) -> list[int]:
        """Returns the least and the greatest number, or nothing if the range says nothing."""
        return [int(number) for number in re.findall(r"-?\d+", self.range)]

    def finds(self, numbers: list[int]) -> bool:
        return integers(self.constant) == numbers or self.bounds() == numbers * 2

    def excludes(self, numbers: list[int]) -> bool:
        bounds = self.bounds()
        is_outside = bool(bounds) and not bounds[0] <= min(numbers) <= max(numbers) <= bounds[1]
        return is_outside or integers(self.constant) not in (None, numbers)


@dataclass(frozen=True)
class Facts:
    type: str
    # With each analysis solved by itself, and with the three solved together.
    alone: Claim
    together: Claim
    is_reachable: bool


def read_facts(file: Path) -> dict[str, Facts]:
    facts = {}
    for row in file.read_text().splitlines():
        name, kind, *columns, reachable = row.split("\t")
        alone, together = (
            Claim(constant, numbers, live == "true")
            for constant, numbers, live in (columns[:3], columns[3:])
        )
        facts[name] = Facts(kind, alone, together, reachable == "true")
    return facts

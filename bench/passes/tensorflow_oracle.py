"""Runs TensorFlow's own passes, through the corpus's oracle."""

import importlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    """How a run ended (ok, error, crash, timeout or invalid), and its program or messages."""

    status: str
    text: str

    def agrees_with(self, other: "Result") -> bool:
        """TensorFlow runs functions in parallel and may give an error for each, in any order."""
        if self.status == other.status == "error":
            # For an op with no location it gives line 0, where Settle names the function.
            return re.sub(r"^@\S+:", "0:", self.text.strip()) in other.text.splitlines()
        return self == other


class TensorFlow:
    """The oracle, loaded once. Loading it may restart the script in TensorFlow's interpreter."""

    def __init__(self, corpus: Path, home: str | None) -> None:
        if home:
            os.environ["SETTLE_ORACLE_HOME"] = home
        sys.dont_write_bytecode = True
        sys.path.append(str(corpus / "mlir/oracle"))
        self.oracle = importlib.import_module("oracle")
        self.library = self.oracle.load_tf()

    def run(self, pipeline: str, text: str, seconds: int = 20) -> Result:
        """Locations are dropped, since they decide how an island is printed."""
        passes = ",".join(filter(None, [pipeline, "strip-debuginfo"]))
        return Result(*self.oracle.run(self.library, text, passes, seconds))

"""Runs the real passes: TensorFlow's, through the corpus's oracle, and MLIR's."""

import importlib
import os
import re
import subprocess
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
            # For an op with no line it gives line 0, where Settle names the op or its function.
            ours = re.sub(r"^(?!\d+:\d+: ).*?: error:", "0: error:", self.text.strip())
            return ours in re.sub(r"(?m)(?<=^0: error: )loc\(.*\): ", "", other.text).splitlines()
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
        return self.run_alone(passes, text, seconds)

    def run_alone(self, pipeline: str, text: str, seconds: int) -> Result:
        """Runs no pass but those of the pipeline, in a fork of this process."""
        return Result(*self.oracle.run(self.library, text, pipeline, seconds))


class MlirOpt:
    """The oracle for programs with scf ops, which TensorFlow cannot read."""

    def __init__(self, home: str | None) -> None:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        root = home or os.environ.get("SETTLE_ORACLE_HOME") or cache / "settle-oracle"
        self.program = Path(root, "mlir/bin/mlir-opt")

    def run(self, pipeline: str, text: str, seconds: int = 20) -> Result:
        command = [str(self.program), f"--pass-pipeline=builtin.module({pipeline})"]
        try:
            done = subprocess.run(
                command, input=text, capture_output=True, text=True, timeout=seconds, check=False
            )
        except subprocess.TimeoutExpired:
            return Result("timeout", "")
        return Result("error", done.stderr) if done.returncode else Result("ok", done.stdout)

    run_alone = run


Oracle = TensorFlow | MlirOpt

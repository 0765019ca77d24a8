"""Runs MLIR's tools, and remembers their answers by content."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

import same

MLIR = same.find_mlir_opt().parents[1]
CACHE = MLIR.parent / "analysis-answers"
FAILED = "failed: "
TIMEOUT_SECONDS = 20


def run(tool: str, options: list[str], text: str) -> str:
    """Returns what the tool prints for the text, or FAILED and the reason."""
    CACHE.mkdir(exist_ok=True)
    saved = CACHE / hashlib.sha256("\n".join([tool, *options, text]).encode()).hexdigest()
    if not saved.exists():
        with tempfile.NamedTemporaryFile("w", dir=CACHE, delete=False) as file:
            file.write(output([str(MLIR / "bin" / tool), *options], text))
        Path(file.name).replace(saved)
    return saved.read_text()


def output(command: list[str], text: str) -> str:
    try:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                command,
                input=text,
                capture_output=True,
                text=True,
                errors="replace",
                cwd=folder,
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired:
        return FAILED + "timed out"
    return done.stdout if done.returncode == 0 else FAILED + done.stderr.partition("\n")[0]


def mlir_opt(text: str, *options: str) -> str:
    """Returns the generic form of the result, with every attribute spelled out in place."""
    printing = [
        "--allow-unregistered-dialect",
        "--mlir-disable-threading",
        "--mlir-print-op-generic",
        "--mlir-print-elementsattrs-with-hex-if-larger=-1",
    ]
    spaced = same.LOOKALIKE.sub(rb"\g<0> ", text.encode()).decode()
    return run("mlir-opt", [*printing, *options], spaced)

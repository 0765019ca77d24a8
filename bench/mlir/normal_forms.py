"""The normal forms that same.py compares, made many to a run of mlir-opt and cached by content."""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

import same

CACHE = same.find_mlir_opt().parents[2] / "normal-forms"
MARKER = "// ===== next module"
BATCH = 200
REFUSED = "refused by mlir-opt: "
PART_ERROR = re.compile(
    r"^within split at <stdin>:(\d+) offset :(\d+:\d+: error: .*)", re.MULTILINE
)


def normal_forms(texts: list[bytes]) -> list[str]:
    """Returns each text's normal form, or REFUSED and the reason."""
    CACHE.mkdir(exist_ok=True)
    missing = [text for text in dict.fromkeys(texts) if not cached(text).exists()]
    for start in range(0, len(missing), BATCH):
        batch = missing[start : start + BATCH]
        for text, form in zip(batch, print_all(batch), strict=True):
            # Renaming keeps a run beside this one from reading half a file.
            with tempfile.NamedTemporaryFile("w", dir=CACHE, delete=False) as file:
                file.write(form)
            Path(file.name).replace(cached(text))
    return [cached(text).read_text() for text in texts]


def cached(text: bytes) -> Path:
    return CACHE / hashlib.sha256(text).hexdigest()


def print_all(texts: list[bytes]) -> list[str]:
    """Each part of a split file has a context of its own, so the parts cannot affect each other."""
    if len(texts) == 1:
        return [print_alone(texts[0])]
    done = subprocess.run(
        [
            str(same.find_mlir_opt()),
            "--allow-unregistered-dialect",
            "--mlir-disable-threading",
            "--mlir-print-op-generic",
            "--mlir-print-local-scope",
            f"--split-input-file={MARKER}",
            f"--output-split-marker={MARKER}",
        ],
        input=same.LOOKALIKE.sub(rb"\g<0> ", f"\n{MARKER}\n".encode().join(texts)),
        capture_output=True,
        check=False,
    )
    forms = done.stdout.decode(errors="backslashreplace").split(MARKER + "\n")
    if done.returncode not in (0, 1) or len(forms) != len(texts):
        half = len(texts) // 2
        return print_all(texts[:half]) + print_all(texts[half:])
    errors = dict(reversed(PART_ERROR.findall(done.stderr.decode(errors="replace"))))
    results = []
    line = 1
    for index, (text, form) in enumerate(zip(texts, forms, strict=True)):
        if "dense_resource<" in form:
            results.append(print_alone(text))
        else:
            results.append(form.strip() or REFUSED + errors.get(str(line), "no message"))
        # Every part but the first starts on the marker's line.
        line += text.count(b"\n") + (2 if index else 1)
    return results


def print_alone(text: bytes) -> str:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(text)
        try:
            return same.normal_form(same.find_mlir_opt(), file.name).strip()
        except same.UnreadableError as error:
            return REFUSED + str(error).removeprefix(f"{file.name}: ")

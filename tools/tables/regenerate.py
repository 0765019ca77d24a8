#!/usr/bin/env python3
"""Rewrites Settle's tables of ops, op traits and kernels, and the versions that it shows for them.

Run it with the Python of conda-forge's `tensorflow-base`, which supplies the ops. The kernels come
from the GPU build of TensorFlow's Java binding (500 MB), since only a GPU build registers GPU
kernels. Needs Linux, Maven and g++, and no GPU.
"""

import argparse
import ctypes
import multiprocessing
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SOURCES = HERE.parent.parent / "src/main/java/dev/settle"
RESOURCES = HERE.parent.parent / "src/main/resources/dev/settle"
INSTALLED = Path(sys.prefix, "lib")
LIBRARIES = ("libtensorflow_framework.so.2", "libtensorflow_cc.so.2")
DEVICE_TYPES = ("CPU", "GPU", "DEFAULT", "TPU", "TPU_SYSTEM")
KERNEL_HEADER = "#op\tdevice\tpriority\tlabel\tconstraints\thost_memory"


class Buffer(ctypes.Structure):
    """The start of the C API's TF_Buffer."""

    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


def call(folder: Path, function: str) -> tuple[str, bytes]:
    """Returns the version of the TensorFlow in a folder, and what one of its C functions gives."""
    _, library = [ctypes.CDLL(str(folder / name), ctypes.RTLD_GLOBAL) for name in LIBRARIES]
    library.TF_Version.restype = ctypes.c_char_p
    library.TF_NewStatus.restype = ctypes.c_void_p
    target = library[function]
    target.restype = ctypes.POINTER(Buffer)
    buffer = target(ctypes.c_void_p(library.TF_NewStatus())).contents
    return library.TF_Version().decode(), ctypes.string_at(buffer.data, buffer.size)


def call_apart(folder: Path, function: str) -> tuple[str, bytes]:
    """Two builds of TensorFlow cannot share a process, so each call gets its own."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(call, (folder, function))


def fetch_gpu_build(binding: str, folder: Path) -> None:
    artifact = f"org.tensorflow:tensorflow-core-native:{binding}:jar:linux-x86_64-gpu"
    options = [f"-Dartifact={artifact}", f"-DoutputDirectory={folder}"]
    subprocess.run(["mvn", "-q", "-B", "dependency:copy", *options], cwd=folder, check=True)
    with zipfile.ZipFile(next(folder.glob("*.jar"))) as jar:
        for member in jar.infolist():
            member.filename = Path(member.filename).name
            if member.filename in LIBRARIES:
                jar.extract(member, folder)


def kernel_row(kernel: Any) -> str:
    from tensorflow.core.framework.types_pb2 import DataType

    constraints = []
    for constraint in kernel.constraint:
        allowed = constraint.allowed_values.list
        values = [DataType.Name(dtype) for dtype in allowed.type]
        values += [f'"{text.decode()}"' for text in allowed.s]
        values += [str(value).lower() for value in [*allowed.i, *allowed.b]]
        constraints.append(f"{constraint.name}={','.join(values)}")
    head = [kernel.op, kernel.device_type, str(kernel.priority), kernel.label]
    return "\t".join([*head, ";".join(constraints), ",".join(kernel.host_memory_arg)])


def python_kernels(ops: set[str]) -> list[Any]:
    """Returns the kernels that the Python package has for these ops, such as that of PyFunc."""
    from tensorflow.python.framework.kernels import get_all_registered_kernels

    return [kernel for kernel in get_all_registered_kernels().kernel if kernel.op in ops]


def write_kernels(gpu_build: Path, ops: set[str]) -> None:
    from tensorflow.core.framework.kernel_def_pb2 import KernelList

    version, message = call_apart(gpu_build, "TF_GetAllRegisteredKernels")
    kernels = list(KernelList.FromString(message).kernel)
    covered = {kernel.op for kernel in kernels if kernel.device_type in DEVICE_TYPES}
    kernels += python_kernels(ops - covered)
    rows = [kernel_row(kernel) for kernel in kernels if kernel.device_type in DEVICE_TYPES]
    write_table(RESOURCES / "placer/kernels.tsv", KERNEL_HEADER, rows)
    write_version(SOURCES / "placer/kernels/KernelTable.java", version)


def write_graph_version() -> None:
    import tensorflow as tf

    source = SOURCES / "tensorflow/registry/OpRegistry.java"
    version = str(tf.version.GRAPH_DEF_VERSION)
    source.write_text(re.sub(r"(?<=GRAPH_DEF_VERSION = )\d+", version, source.read_text()))


def write_ops() -> set[str]:
    """Returns the names of the ops."""
    from tensorflow.core.framework.op_def_pb2 import OpList

    version, message = call_apart(INSTALLED, "TF_GetAllOpList")
    ops = OpList(op=sorted(OpList.FromString(message).op, key=lambda op: op.name))
    for op in ops.op:
        op.summary = ""
        for part in [op, *op.input_arg, *op.output_arg, *op.attr]:
            part.description = ""
        if op.HasField("deprecation"):
            op.deprecation.explanation = ""
    (RESOURCES / "tensorflow/ops.pb").write_bytes(ops.SerializeToString(deterministic=True))
    write_version(SOURCES / "tensorflow/registry/OpRegistry.java", version)
    return {op.name for op in ops.op}


def rows_from(name: str, folder: Path) -> list[str]:
    """Builds one of the C++ programs here against TensorFlow, and returns what it prints."""
    program = folder / name
    headers = Path(sysconfig.get_path("purelib"), "tensorflow/include")
    # NDEBUG changes the layout of TensorFlow's classes, and the node classes are private.
    command = ["g++", "-std=c++17", "-DNDEBUG", "-fno-access-control", "-w", "-o", str(program)]
    command += ["-isystem", str(headers), "-isystem", str(Path(sys.prefix, "include"))]
    command += [str(HERE / f"{name}.cc"), f"-L{INSTALLED}", f"-Wl,-rpath,{INSTALLED}"]
    command += ["-Wl,--allow-shlib-undefined", "-Wl,--no-as-needed"]
    command += [f"-l:{name}" for name in LIBRARIES]
    command += ["-Wl,--as-needed", "-lprotobuf", "-l:libstdc++.so.6"]
    subprocess.run([*command, *INSTALLED.glob("libabsl_*.so")], check=True)
    return subprocess.check_output([program], text=True).splitlines()


def write_traits(folder: Path) -> None:
    write_table(RESOURCES / "tensorflow/op-traits.tsv", "#op\ttrait", rows_from("traits", folder))


def write_xla_tables(folder: Path) -> None:
    rows = rows_from("xla_kernels", folder)
    write_table(RESOURCES / "placer/xla-kernels.tsv", KERNEL_HEADER, rows)
    traits = rows_from("xla_op_traits", folder)
    write_table(RESOURCES / "placer/xla-op-traits.tsv", "#op\ttrait\tvalue", traits)


def write_table(file: Path, header: str, rows: list[str]) -> None:
    """Settle finds an op's kernels by bisection, so the rows must be sorted."""
    file.write_text("\n".join([header, *sorted(rows)]) + "\n")


def write_version(source: Path, version: str) -> None:
    source.write_text(re.sub(r'(?<=TENSORFLOW_VERSION = ")[^"]*', version, source.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binding", default="1.1.0", help="the version of the Java binding")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        fetch_gpu_build(args.binding, Path(scratch))
        write_kernels(Path(scratch), write_ops())
        write_traits(Path(scratch))
        write_xla_tables(Path(scratch))
    write_graph_version()


if __name__ == "__main__":
    main()

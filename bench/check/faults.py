"""Text graphs with any number of errors, each of which has a cause of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

DEVICES = "cpu=1,gpu=2"


def attr(key: str, value: str) -> str:
    return f"attr {{ key: '{key}' value {{ {value} }} }}"


FLOAT = attr("T", "type: DT_FLOAT")
DTYPE = attr("dtype", "type: DT_FLOAT")


def node(name: str, op: str, inputs: list[str], *attrs: str, device: str = "") -> str:
    fields = f"name: '{name}' op: '{op}' input: {inputs} device: '{device}'"
    return f"node {{ {fields} {' '.join(attrs)} }}\n"


def variable(name: str, device: str) -> str:
    attrs = DTYPE, attr("shape", "shape {}"), attr("shared_name", f"s: '{name}'")
    return node(name, "VarHandleOp", [], *attrs, device=device)


def call(name: str, function: str, handles: list[str], *attrs: str) -> str:
    return node(
        name,
        "StatefulPartitionedCall",
        handles,
        attr("f", f"func {{ name: '{function}' }}"),
        attr("Tin", "list { type: [DT_RESOURCE, DT_RESOURCE] }"),
        attr("Tout", "list { type: DT_FLOAT }"),
        *attrs,
    )


def update_function(name: str) -> str:
    """Returns a function in which one op updates both of its arguments."""
    arguments = " ".join(f"input_arg {{ name: '{arg}' type: DT_RESOURCE }}" for arg in "ab")
    signature = f"name: '{name}' {arguments} output_arg {{ name: 'y' type: DT_FLOAT }}"
    read = "read:value:0"
    nodes = node("read", "ReadVariableOp", ["a"], DTYPE)
    nodes += node("update", "ResourceApplyAdagrad", ["a", "b", read, read], FLOAT)
    body = nodes.replace("node {", "node_def {") + f"ret {{ key: 'y' value: '{read}' }}"
    return f"library {{ function {{ signature {{ {signature} }} {body} }} }}\n"


def absent_devices(errors: int) -> Iterator[str]:
    for i in range(errors):
        yield node(f"n{i}", "Neg", ["x"], FLOAT, device=f"/gpu:{i + 2}")


def split_variables(errors: int) -> Iterator[str]:
    for i in range(errors):
        yield variable(f"v{i}", "/gpu:0") + variable(f"slot{i}", "/gpu:1")
        yield node(f"update{i}", "ResourceApplyAdagrad", [f"v{i}", f"slot{i}", "x", "x"], FLOAT)


def ties_to_one_variable(errors: int) -> Iterator[str]:
    yield variable("table", "/gpu:0")
    for i in range(errors):
        tie = attr("_class", "list { s: 'loc:@table' }")
        yield variable(f"slot{i}", "/gpu:1").replace("attr {", tie + " attr {", 1)


def faulty_bodies(errors: int) -> Iterator[str]:
    for i in range(errors):
        yield variable(f"v{i}", "/gpu:0") + variable(f"slot{i}", "/gpu:1")
        yield call(f"call{i}", f"f{i}", [f"v{i}", f"slot{i}"]) + update_function(f"f{i}")


def compiled_calls(errors: int) -> Iterator[str]:
    yield update_function("f")
    for i in range(errors):
        yield variable(f"v{i}", "/gpu:1")
        yield call(f"call{i}", "f", [f"v{i}", f"v{i}"], attr("_XlaMustCompile", "b: true"))


def broken_edges(errors: int) -> Iterator[str]:
    for i in range(errors // 2):
        yield node(f"orphan{i}", "Neg", [f"missing{i}"], FLOAT)
        yield node(f"a{i}", "Neg", [f"b{i}"], FLOAT) + node(f"b{i}", "Neg", [f"a{i}"], FLOAT)


@dataclass(frozen=True)
class Family:
    """One kind of error."""

    title: str
    pieces: Callable[[int], Iterator[str]]
    is_curable: bool = True

    def graph(self, errors: int) -> str:
        return node("x", "Placeholder", [], DTYPE) + "".join(self.pieces(errors))


FAMILIES = [
    Family("Absent devices", absent_devices),
    Family("A variable and its slot apart", split_variables),
    Family("Ties to one variable", ties_to_one_variable),
    Family("Bodies that cannot be placed", faulty_bodies),
    Family("Compiled calls of one function", compiled_calls),
    Family("Missing inputs and cycles", broken_edges, is_curable=False),
]

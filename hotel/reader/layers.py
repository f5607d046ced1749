"""The encoder's twelve layers, with what training added, as a graph for ONNX Runtime. The hub has no such file."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from onnxruntime import InferenceSession, SessionOptions

from hotel.reader import base

Weight = Callable[[str], NDArray[np.float32]]
_BLOCK = 128
_CONTRIBUTED = ("MatMulNBits", "MultiHeadAttention")


def layers(weight: Weight) -> InferenceSession:
    """From `states`, shaped (1, tokens, width), to new ones. `weight` gives each tensor by its name in the base."""
    graph, states = _Graph(weight), "states"
    for name in (f"encoder.layer.{number}" for number in range(base.LAYERS)):
        parts = [graph.linear(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        seen = graph.node("MultiHeadAttention", *parts, num_heads=base.HEADS)
        states = graph.added(states, seen, f"{name}.attention.output")
        wide = graph.node("Gelu", graph.linear(states, f"{name}.intermediate.dense"))
        states = graph.added(states, wide, f"{name}.output")
    shape: list[int | str] = [1, "tokens", base.WIDTH]
    first, last = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in ("states", states))
    sets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    whole = helper.make_graph(graph.nodes, "layers", [first], [last], graph.tensors)
    model = helper.make_model(whole, ir_version=10, opset_imports=sets)
    options = SessionOptions()
    # A message is too short to share out between threads, and an arena would keep the longest one's memory.
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    return InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


class _Graph:
    def __init__(self, weight: Weight) -> None:
        self.weight = weight
        self.nodes: list[NodeProto] = []
        self.tensors: list[TensorProto] = []

    def node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output, domain = f"node{len(self.nodes)}", "com.microsoft" if kind in _CONTRIBUTED else ""
        self.nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def tensor(self, array: NDArray[Any]) -> str:
        self.tensors.append(numpy_helper.from_array(array, f"tensor{len(self.tensors)}"))
        return self.tensors[-1].name

    def linear(self, values: str, name: str) -> str:
        """In 8 bits, since the time goes on fetching weights. One scale for a matrix would blur the result."""
        matrix = self.weight(f"{name}.weight")
        blocks = matrix.reshape(len(matrix), -1, _BLOCK)
        scales = np.abs(blocks).max(2) / 127
        stored = map(self.tensor, (((blocks / scales[..., None]).round() + 128).astype(np.uint8), scales))
        shape = {"N": matrix.shape[0], "K": matrix.shape[1], "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        return self.node(
            "Add", self.node("MatMulNBits", values, *stored, **shape), self.tensor(self.weight(f"{name}.bias"))
        )

    def added(self, states: str, values: str, name: str) -> str:
        total = self.node("Add", states, self.linear(values, f"{name}.dense"))
        norm = (self.tensor(self.weight(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))
        return self.node("LayerNormalization", total, *norm, epsilon=1e-12)

"""Turns the float encoder into two graphs over the same int8 weights."""

from copy import deepcopy

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

# Full-range products overflow the 16-bit sums of a CPU that has AVX2 but no VNNI.
MATRIX_RANGE = 64
EMBEDDING_RANGE = 127


def quantised_graphs(model: ModelProto) -> tuple[ModelProto, ModelProto]:
    """One graph with integer products, for CPUs, and one that casts the weights to float, for GPUs."""
    weights = {tensor.name: tensor for tensor in model.graph.initializer}
    integer: list[NodeProto] = []
    cast: list[NodeProto] = []

    def quantise(name: str, axis: int, limit: int) -> tuple[str, str]:
        values = numpy_helper.to_array(weights.pop(name))
        scale = (np.abs(values).max(axis, keepdims=axis == 1).clip(1e-8) / limit).astype(np.float32)
        for suffix, array in (("int8", (values / scale).round().astype(np.int8)), ("scale", scale)):
            weights[f"{name}.{suffix}"] = numpy_helper.from_array(array, f"{name}.{suffix}")
        return f"{name}.int8", f"{name}.scale"

    def scaled(values: str, scale: str, output: str) -> list[NodeProto]:
        return [
            helper.make_node("Cast", [values], [f"{output}.float"], to=TensorProto.FLOAT),
            helper.make_node("Mul", [f"{output}.float", scale], [output]),
        ]

    for node in model.graph.node:
        out = node.output[0]
        if node.op_type == "Gather" and node.input[0].endswith("subwords.weight"):
            values, scale = quantise(node.input[0], 1, EMBEDDING_RANGE)
            rows = [helper.make_node("Gather", [name, node.input[1]], [f"{name}.rows"]) for name in (values, scale)]
            nodes = [*rows, *scaled(f"{values}.rows", f"{scale}.rows", out)]
            integer += nodes
            cast += nodes
        elif node.op_type == "MatMul" and node.input[1] in weights and "/transformer/" in node.name:
            x = node.input[0]
            values, scale = quantise(node.input[1], 0, MATRIX_RANGE)
            integer += [
                helper.make_node("DynamicQuantizeLinear", [x], [f"{out}.x", f"{out}.x_scale", f"{out}.x_zero"]),
                helper.make_node("Mul", [f"{out}.x_scale", scale], [f"{out}.scale"]),
                helper.make_node("MatMulInteger", [f"{out}.x", values, f"{out}.x_zero"], [f"{out}.product"]),
                *scaled(f"{out}.product", f"{out}.scale", out),
            ]
            cast += [*scaled(values, scale, f"{out}.weights"), helper.make_node("MatMul", [x, f"{out}.weights"], [out])]
        else:
            integer.append(node)
            cast.append(node)

    def rebuilt(nodes: list[NodeProto]) -> ModelProto:
        result = deepcopy(model)
        graph = helper.make_graph(nodes, "encoder", model.graph.input, model.graph.output, list(weights.values()))
        result.graph.CopyFrom(graph)
        return result

    return rebuilt(integer), rebuilt(cast)

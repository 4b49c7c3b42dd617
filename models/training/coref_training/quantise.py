"""Gives a float graph int8 weights."""

from copy import deepcopy
from math import prod

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

# Full-range products overflow the 16-bit sums of a CPU that has AVX2 but no VNNI.
MATRIX_RANGE = 64
EMBEDDING_RANGE = 127
# Smaller matrices take too little time to be worth the rounding.
LEAST_ENTRIES = 10_000


def quantised(model: ModelProto, integer_products: bool) -> ModelProto:
    """Integer products suit a CPU. Without them the graph casts the same weights to float, for a GPU."""
    weights = {tensor.name: tensor for tensor in model.graph.initializer}
    nodes: list[NodeProto] = []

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

    def as_products(node: NodeProto) -> list[NodeProto]:
        """A linear layer is exported as a Gemm where its input has two axes."""
        if node.op_type != "Gemm" or not is_large(node.input[1]):
            return [node]
        x, name, bias = node.input
        weights[name] = numpy_helper.from_array(numpy_helper.to_array(weights[name]).T, name)
        product = helper.make_node("MatMul", [x, name], [f"{node.output[0]}.sum"])
        return [product, helper.make_node("Add", [product.output[0], bias], node.output)]

    def is_large(name: str) -> bool:
        return name in weights and prod(weights[name].dims) >= LEAST_ENTRIES

    for node in [part for whole in model.graph.node for part in as_products(whole)]:
        out = node.output[0]
        if node.op_type == "Gather" and node.input[0].endswith("subwords.weight"):
            values, scale = quantise(node.input[0], 1, EMBEDDING_RANGE)
            rows = [helper.make_node("Gather", [name, node.input[1]], [f"{name}.rows"]) for name in (values, scale)]
            nodes += [*rows, *scaled(f"{values}.rows", f"{scale}.rows", out)]
        elif node.op_type == "MatMul" and is_large(node.input[1]):
            x = node.input[0]
            values, scale = quantise(node.input[1], 0, MATRIX_RANGE)
            if integer_products:
                nodes += [
                    helper.make_node("DynamicQuantizeLinear", [x], [f"{out}.x", f"{out}.x_scale", f"{out}.x_zero"]),
                    helper.make_node("Mul", [f"{out}.x_scale", scale], [f"{out}.scale"]),
                    helper.make_node("MatMulInteger", [f"{out}.x", values, f"{out}.x_zero"], [f"{out}.product"]),
                    *scaled(f"{out}.product", f"{out}.scale", out),
                ]
            else:
                nodes += [*scaled(values, scale, f"{out}.w"), helper.make_node("MatMul", [x, f"{out}.w"], [out])]
        else:
            nodes.append(node)

    result = deepcopy(model)
    graph = helper.make_graph(nodes, model.graph.name, model.graph.input, model.graph.output, list(weights.values()))
    result.graph.CopyFrom(graph)
    return result

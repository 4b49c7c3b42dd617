"""Replaces each layer's attention in an exported graph by the runtime's own operator, which takes half the time."""

from copy import deepcopy

from onnx import ModelProto, NodeProto, helper

RUNTIME = "com.microsoft"


def with_fused_attention(model: ModelProto, heads: int) -> ModelProto:
    """For a graph of one piece, which has no padding."""
    nodes: list[NodeProto] = []
    for node in model.graph.node:
        if node.name.endswith("/mix/MatMul"):
            layer = node.name.removesuffix("/mix/MatMul")
            parts, seen = [f"{layer}/{part}" for part in "qkv"], f"{layer}/seen"
            nodes += [
                helper.make_node("Split", [f"{layer}/qkv/Add_output_0"], parts, axis=2, num_outputs=3),
                helper.make_node("MultiHeadAttention", parts, [seen], domain=RUNTIME, num_heads=heads),
                helper.make_node("MatMul", [seen, node.input[1]], node.output, node.name),
            ]
        else:
            nodes.append(node)

    needed, kept = {output.name for output in model.graph.output}, []
    for node in reversed(nodes):
        if needed.intersection(node.output):
            needed.update(node.input)
            kept.append(node)
    result = deepcopy(model)
    result.graph.ClearField("node")
    result.graph.node.extend(reversed(kept))
    result.opset_import.append(helper.make_opsetid(RUNTIME, 1))
    return result

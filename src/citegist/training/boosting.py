"""Fitting boosted trees with LightGBM, and writing them as ONNX."""

from collections import defaultdict
from typing import Any

import lightgbm
from numpy.typing import ArrayLike
from onnx import TensorProto, helper

from citegist.encoding.encoder import Array
from citegist.encoding.trees import Trees

_DEFAULTS = {
    "objective": "regression",
    "learning_rate": 0.06,
    "num_leaves": 31,
    "min_data_in_leaf": 50,
    "feature_fraction": 0.5,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "feature_pre_filter": False,
    "num_threads": 1,
    "verbosity": -1,
}


def fit_trees(
    features: Array,
    labels: ArrayLike,
    rounds: int,
    weight: Any = None,
    group: Any = None,
    start: Any = None,
    **settings: object,
) -> Trees:
    data = lightgbm.Dataset(features, labels, weight=weight, group=group, init_score=start)
    return Trees(to_onnx(lightgbm.train(_DEFAULTS | settings, data, rounds)))


def to_onnx(booster: lightgbm.Booster) -> bytes:
    columns: dict[str, list[Any]] = defaultdict(list)

    def add(tree: int, number: int, node: dict[str, Any]) -> int:
        """Write a node and all below it, and return the next free number."""
        leaf, row = "leaf_value" in node, len(columns["nodes_treeids"])
        # Where LightGBM saw no missing value, it takes one for zero.
        missing_left = not leaf and (node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0)
        values = {
            "treeids": tree,
            "nodeids": number,
            "modes": "LEAF" if leaf else "BRANCH_LEQ",
            "featureids": node.get("split_feature", 0),
            "values": max(-3e38, min(3e38, float(node.get("threshold", 0)))),
            "missing_value_tracks_true": int(missing_left),
            "truenodeids": 0 if leaf else number + 1,
            "falsenodeids": 0,
        }
        for name, value in values.items():
            columns[f"nodes_{name}"].append(value)
        if leaf:
            for name, value in {
                "treeids": tree,
                "nodeids": number,
                "ids": 0,
                "weights": float(node["leaf_value"]),
            }.items():
                columns[f"target_{name}"].append(value)
            return number + 1
        right = columns["nodes_falsenodeids"][row] = add(tree, number + 1, node["left_child"])
        return add(tree, right, node["right_child"])

    for tree, dumped in enumerate(booster.dump_model()["tree_info"]):
        add(tree, 0, dumped["tree_structure"])
    attributes: dict[str, Any] = {"n_targets": 1, **columns}
    graph = helper.make_graph(
        [helper.make_node("TreeEnsembleRegressor", ["features"], ["scores"], domain="ai.onnx.ml", **attributes)],
        "trees",
        [helper.make_tensor_value_info("features", TensorProto.FLOAT, [None, booster.num_feature()])],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, [None, 1])],
    )
    opsets = [helper.make_opsetid("ai.onnx.ml", 3), helper.make_opsetid("", 17)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())

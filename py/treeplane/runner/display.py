"""Shows the value of a block's last line, as a notebook does."""

from inspect import getattr_static
from typing import Any

from treeplane.engine import Tree
from treeplane.pictures import Picture, diagram
from treeplane.runner.output import Output


def display(value: Any, output: Output) -> None:
    if isinstance(getattr_static(value, "tree_", None), Tree):
        output.show(_tree_picture(value))
    elif value is not None and (text := repr(value)):
        output.write(text + "\n")


def _tree_picture(model: Any) -> Picture:
    unnamed = [f"x[{column}]" for column in range(model.n_features_in_)]
    features = [str(name) for name in vars(model).get("feature_names_in_", unnamed)]
    classes = [str(name) for name in model.classes_] if "classes_" in vars(model) else None
    return diagram(model.tree_, features, classes, title="")

"""Decision trees, forests and boosting on NumPy alone.

To read it, start at `grow` in growth.py. It takes one Level at a time, asks the Splitter for each
node's best question as a Criterion scores it, and ends with a Tree.
"""

from treeplane.engine.export import export_text
from treeplane.engine.measures import Sweep, impurity, score_cuts, sweep_depths
from treeplane.engine.pruning import PruningPath, prune, pruning_path, surviving_splits
from treeplane.engine.targets import NotFittedError
from treeplane.engine.tree import Tree
from treeplane.engine.trees import DecisionTreeClassifier, DecisionTreeRegressor
from treeplane.engine.wording import describe

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "NotFittedError",
    "PruningPath",
    "Sweep",
    "Tree",
    "describe",
    "export_text",
    "impurity",
    "prune",
    "pruning_path",
    "score_cuts",
    "surviving_splits",
    "sweep_depths",
]

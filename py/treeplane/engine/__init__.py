"""Decision trees, forests and boosting on NumPy alone.

To read it, start at `grow` in growth.py. It takes one Level at a time, asks the Splitter for each
node's best question as a Criterion scores it, and ends with a Tree.
"""

from treeplane.engine.boosting import GradientBoostingClassifier, GradientBoostingRegressor
from treeplane.engine.export import export_text
from treeplane.engine.export_dot import export_graphviz
from treeplane.engine.export_python import export_python
from treeplane.engine.forests import RandomForestClassifier, RandomForestRegressor
from treeplane.engine.measures import Sweep, impurity, score_cuts, sweep_depths
from treeplane.engine.pruning import PruningPath, prune, pruning_path, surviving_splits
from treeplane.engine.targets import NotFittedError
from treeplane.engine.tree import Tree
from treeplane.engine.trees import DecisionTreeClassifier, DecisionTreeRegressor
from treeplane.engine.wording import describe

__all__ = [
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "NotFittedError",
    "PruningPath",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "Sweep",
    "Tree",
    "describe",
    "export_graphviz",
    "export_python",
    "export_text",
    "impurity",
    "prune",
    "pruning_path",
    "score_cuts",
    "surviving_splits",
    "sweep_depths",
]

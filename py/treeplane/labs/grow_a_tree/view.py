"""Grow a tree on the plane, and find out how deep is too deep."""

import numpy as np

from treeplane.engine import Tree, describe
from treeplane.labs.common import drawing
from treeplane.labs.common.on_the_plane import accuracy, follow, point_marks
from treeplane.labs.common.score_curves import depth_band, score_curves
from treeplane.labs.common.strokes import restart_button, undo_button
from treeplane.labs.core.lab import Button, Lab, Steps, View
from treeplane.labs.core.settings import Stroke
from treeplane.labs.grow_a_tree.challenges import CHALLENGES
from treeplane.labs.grow_a_tree.model import DEEPEST, DEPTHS, Settings
from treeplane.pictures import (
    Axis,
    Handle,
    Picture,
    chart,
    count,
    diagram,
    node_keys,
    note,
    percent,
)

SAMPLE_SETTINGS = ("noise", "show", "sample")  # these do nothing once the plane is cleared
NO_SAMPLE = "The challenges need the sample. Press “Put the sample back” to continue."
HALF_GROWN = "To solve a challenge, first show all the tree’s splits."


def view(settings: Settings) -> View:
    sample = settings.points
    if not len(sample.train.y):
        return _blank_view(settings)
    tree, steps, focus, story = _replay(settings)
    if settings.spot:
        focus, story = follow(tree, sample.plane, settings.spot)
    has_test_points = not settings.is_cleared
    pictures = {
        "plane": _plane(settings, tree, focus),
        "tree": diagram(tree, sample.plane.features, sample.plane.classes, focus=focus),
    }
    if has_test_points:
        pictures["accuracy"] = _accuracy_by_depth(settings)
    return View(
        pictures,
        readouts={
            "Splits shown": f"{steps.shown} of {steps.last}",
            "Depth reached": str(tree.max_depth),
            "Leaves": str(tree.n_leaves),
            "Training accuracy": percent(accuracy(tree, sample.train)),
            "Test accuracy": percent(accuracy(tree, sample.test)) if has_test_points else "none",
        },
        story=story or [_instruction(settings)],
        script=_script(settings, steps),
        buttons=_drawing_buttons(settings),
        steps=steps,
        unused=() if has_test_points else SAMPLE_SETTINGS,
        paused=_why_paused(settings, steps),
    )


def _blank_view(settings: Settings) -> View:
    """The view of an empty plane. It keeps the usual layout, so a first point moves nothing."""
    plane = settings.points.plane
    return View(
        {
            "plane": plane.chart("The plane", "An empty plane.", [], handle=_handle(settings)),
            "tree": note("The tree", "There are no points yet. Add some, and a tree will grow."),
        },
        readouts={
            "Splits shown": "0 of 0",
            "Depth reached": "0",
            "Leaves": "0",
            "Training accuracy": "none",
            "Test accuracy": "none",
        },
        story=[_instruction(settings)],
        buttons=_drawing_buttons(settings),
        steps=Steps(0, 0),
        unused=SAMPLE_SETTINGS,
        paused=NO_SAMPLE,
    )


def _why_paused(settings: Settings, steps: Steps) -> str:
    if settings.is_cleared:
        return NO_SAMPLE
    return HALF_GROWN if steps.shown < steps.last else ""


def _replay(settings: Settings) -> tuple[Tree, Steps, int | None, list[str]]:
    """Return the tree with the splits shown so far, the steps, the newest split and its story."""
    whole = settings.tree
    total = whole.n_leaves - 1
    if settings.splits is None or not total:
        return whole, Steps(total, total), None, []
    shown = whole.split_order()[: settings.splits]
    is_shown = np.zeros(whole.node_count, bool)
    is_shown[shown] = True
    tree, steps = whole.keeping(is_shown), Steps(len(shown), total)
    if not len(shown):
        return tree, steps, None, ["With no question, every point gets the most common class."]
    # The two trees number their nodes differently, but a node has the same key in both.
    newest = node_keys(tree).index(node_keys(whole)[shown[-1]])
    question = describe(tree, newest, settings.points.plane.features)
    rows, gain = tree.n_node_samples[newest], tree.gain[newest]
    story = [
        f"Split {len(shown)} asks “{question}?” in the outlined box.",
        f"It gains {gain:.3f} on {rows} points. No other box had a larger gain × number of "
        "points, so this one was split next.",
    ]
    return tree, steps, newest, story


def _plane(settings: Settings, tree: Tree, focus: int | None) -> Picture:
    plane, train, test, credit = settings.points
    shows_test = settings.show == "test" and not settings.is_cleared
    points = test if shows_test else train
    predicted = tree.predict(points.X)
    title = count(len(points.y), "test point" if shows_test else "training point")
    description = (
        f"{title} on a plane that the tree cuts into {count(tree.n_leaves, 'box', 'boxes')}. "
        f"It predicts {(predicted != points.y).sum()} of them wrongly."
    )
    layers = point_marks(plane, points, predicted if shows_test else None)
    return plane.chart(
        f"The plane, with {title}",
        description,
        [plane.regions(tree, focus), *layers],
        caption=credit,
        handle=_handle(settings),
    )


def _handle(settings: Settings) -> Handle:
    if settings.tool == "follow":
        return Handle("spot", "The plane. Arrow keys move a spot to follow.", at=settings.spot)
    return drawing.handle(settings.data, settings.tool, settings.points.train)


def _instruction(settings: Settings) -> str:
    if settings.tool == "follow":
        return "Tap any spot on the plane to follow it down the tree."
    return f"{drawing.ADVICE[settings.tool]} The tree grows again each time."


def _drawing_buttons(settings: Settings) -> list[Button]:
    """Return the buttons that edit a drawing, or none if the learner is not drawing."""
    undo = undo_button("drawn", settings.data, settings.drawn)
    if settings.tool == "follow" and not undo.changes:
        return []
    cleared = (*settings.drawn, Stroke(f"{settings.data}.{drawing.CLEAR}"))
    blank = not len(settings.points.train.y)
    return [
        undo,
        Button("Clear the plane", None if blank else {"drawn": cleared, "tool": "a"}),
        restart_button("Put the sample back", "drawn", settings.data, settings.drawn),
    ]


def _accuracy_by_depth(settings: Settings) -> Picture:
    """Chart only the depths that the learner has tried, so that no answer is given away."""
    seen, growth = settings.depths_seen, settings.growth
    training, test = (
        [scores[depth] if depth in seen else np.nan for depth in DEPTHS]
        for scores in (growth.training, growth.test)
    )
    lowest = min(growth.training[1:] + growth.test[1:])
    y = Axis.percentage("accuracy", min(0.5, lowest - 0.03))
    results = (
        f"depth {depth}, {percent(growth.training[depth])} and {percent(growth.test[depth])}"
        for depth in seen
    )
    return chart(
        "Accuracy at the depths you have tried",
        f"Training and test accuracy: {'; '.join(results)}.",
        Axis.counting("maximum depth", 1, DEEPEST),
        y,
        [depth_band(settings.depth, y), *score_curves(DEPTHS, training, test, "test")],
        aspect=1.9,
        prompt="Try more depths to complete this chart." if len(seen) < DEEPEST else "",
    )


def _script(settings: Settings, steps: Steps) -> str:
    plane, train, *_ = settings.points
    options = f'criterion="{settings.criterion}", max_depth={settings.depth}'
    if 0 < steps.shown < steps.last:
        options += f", max_leaf_nodes={steps.shown + 1}"
    elif steps.shown < steps.last:  # no splits yet, and max_leaf_nodes cannot be 1
        options += f", min_samples_split={len(train.y) + 1}"
    if settings.strokes:
        data = f"\nX = {train.X.tolist()}\ny = {train.y.tolist()}"
    else:
        data = f"""from treeplane.labs.datasets import sample

X, y, _ = sample("{settings.data}", noise={settings.noise}, seed={settings.seed}).train"""
    testing = "" if settings.is_cleared else _testing_script(settings)
    return f"""from treeplane import DecisionTreeClassifier, export_text
{data}
labels = [{list(plane.classes)}[index] for index in y]

tree = DecisionTreeClassifier({options}).fit(X, labels)
print(export_text(tree, feature_names={plane.features}, decimals=4, max_depth={DEEPEST}))
print(f"Training accuracy: {{tree.score(X, labels):.1%}}")
{testing}print(f"Depth reached: {{tree.get_depth()}}")
print(f"Leaves: {{tree.get_n_leaves()}}")
"""


def _testing_script(settings: Settings) -> str:
    """Return the lines of the script that score the tree on the test points."""
    imports = "\nfrom treeplane.labs.datasets import sample\n" if settings.strokes else ""
    return f"""{imports}
test = sample("{settings.data}", noise={settings.noise}, seed={settings.seed}).test
truth = [{list(settings.points.plane.classes)}[index] for index in test.y]
print(f"Test accuracy: {{tree.score(test.X, truth):.1%}}")
"""


LAB = Lab(Settings, view, CHALLENGES)

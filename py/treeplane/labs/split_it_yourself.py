"""Build a tree by hand, one dragged line at a time, and try to beat the greedy one."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from treeplane.engine import Tree, score_cuts
from treeplane.labs import by_hand, drawing
from treeplane.labs.by_hand import FEATURES, POINTS, STEP, Cut, few_points, greedy_tree, hand_tree
from treeplane.labs.datasets import UNIT_PLANE, Array, Points
from treeplane.labs.lab import Button, Challenge, Lab, View
from treeplane.labs.on_the_plane import CRITERIA, predict
from treeplane.labs.settings import Choice, Spot, Stroke, Strokes
from treeplane.pictures import Axis, Handle, Picture, chart, count, diagram, marks, row
from treeplane.pictures.diagram import shades
from treeplane.pictures.marks import Mark, class_colour
from treeplane.pictures.working import gain_of, working

PLANE = UNIT_PLANE
KEEP = "Keep this split"
CUTS = drawing.tools_on(by_hand.NAMES, FEATURES)
ANSWERS = {"hidden": "Hidden", "shown": "Shown"}


@dataclass(frozen=True)
class Settings:
    ask: Annotated[str, Choice("Ask about", {"across": "↔ across", "up": "↕ up"})] = "across"
    data: Annotated[str, Choice("Data", by_hand.NAMES)] = "blobs"
    criterion: Annotated[str, Choice("Impurity measure", CRITERIA)] = "gini"
    best: Annotated[str, Choice("The computer’s choice", ANSWERS)] = "hidden"
    at: Annotated[tuple[float, float] | None, Spot("Line", reset_by=("data", "kept"))] = None
    kept: Annotated[tuple[Stroke, ...], Strokes("Splits kept", CUTS)] = ()

    @property
    def points(self) -> Points:
        return few_points(self.data)

    @property
    def tree(self) -> Tree:
        strokes = drawing.strokes_on(self.data, self.kept)
        cuts = tuple(Cut.near(FEATURES.index(ask), path[0]) for ask, path in strokes if path)
        return hand_tree(self.data, cuts, self.criterion)

    @property
    def splits(self) -> int:
        return self.tree.n_leaves - 1

    @property
    def rival(self) -> Tree:
        return greedy_tree(self.data, self.splits, self.criterion)

    def right(self, tree: Tree) -> int:
        return int((predict(tree, self.points.X) == self.points.y).sum())


class Trial:
    """The line that the learner is moving, and the box that it is in."""

    def __init__(self, settings: Settings) -> None:
        tree, (X, y, _) = settings.tree, settings.points
        spot = settings.at or by_hand.next_spot(tree, settings.points)
        self.cut = Cut.near(FEATURES.index(settings.ask), spot)
        self.leaf = int(tree.apply(np.array([self.cut.spot]))[0])
        self.box = PLANE.boxes(tree)[self.leaf]
        inside = tree.apply(X) == self.leaf
        self.X, self.y = X[inside], y[inside]
        self.yes = self.X[:, self.cut.feature] <= self.cut.threshold
        self.splits = bool(self.yes.any() and not self.yes.all())
        self.pure = len(set(self.y.tolist())) == 1
        self.criterion = settings.criterion
        self.gain = gain_of(self.y, self.yes, self.criterion)
        rows = tuple(np.flatnonzero(inside).tolist())
        self.greedy = by_hand.one_split(settings.data, rows, self.criterion)
        self.question = f"Is {settings.ask} ≤ {self.cut.threshold:.2f}?"

    def line(self, feature: int, threshold: float) -> tuple[float, ...]:
        """The ends of a line across the box."""
        ends = list(self.box)
        ends[feature] = ends[feature + 2] = threshold
        return tuple(ends)


def view(settings: Settings) -> View:
    trial, tree, rival = Trial(settings), settings.tree, settings.rival
    yours = diagram(tree, FEATURES, PLANE.classes, focus=trial.leaf, title="Your tree")
    pictures = {
        "plane": _plane(settings, trial),
        "sums": working(PLANE, trial.y, trial.yes, trial.question, settings.criterion),
    }
    if settings.best == "shown":
        pictures |= {"gains": _gain_curves(trial), "tree": yours, "rival": _rival(settings, rival)}
    else:
        pictures["tree"] = yours
    keep = Stroke(f"{settings.data}.{settings.ask}", (trial.cut.spot,))
    return View(
        pictures,
        beside=2,
        readouts={
            "Gain": f"{trial.gain:.3f}",
            "Splits": str(settings.splits),
            "You get right": f"{settings.right(tree)} of {POINTS}",
            "Computer gets": f"{settings.right(rival)} of {POINTS}",
        },
        story=_story(settings, trial),
        script=_script(settings, trial),
        buttons=[
            Button(KEEP, {"kept": (*settings.kept, keep)} if trial.splits else None, primary=True),
            _undo_button(settings),
            drawing.restart_button("Start again", "kept", settings.data, settings.kept),
        ],
    )


def _undo_button(settings: Settings) -> Button:
    """Undo hands the line back just where it was, ready to be moved a little."""
    undo = drawing.undo_button("kept", settings.data, settings.kept)
    strokes = drawing.strokes_on(settings.data, settings.kept)
    if not (undo.changes and strokes and strokes[-1].path):
        return undo
    ask, (at, *_) = strokes[-1]
    return undo._replace(changes={**undo.changes, "ask": ask, "at": at})


def _story(settings: Settings, trial: Trial) -> list[str]:
    if settings.right(settings.tree) == POINTS:
        needed = greedy_tree(settings.data, None, settings.criterion).n_leaves - 1
        return [
            f"Every box is pure, after {count(settings.splits, 'split')}. "
            f"The computer needs {needed}."
        ]
    if trial.pure:
        return ["This box is pure, so there is nothing to gain. Move the line to a mixed box."]
    if not trial.splits:
        return ["All the points in this box are on one side, so this line splits nothing."]
    if not settings.at and not settings.splits:
        return ["Drag the line to part ● from ▲. Keep it when its gain is as high as it will go."]
    if not settings.at:
        return [
            f"With {count(settings.splits, 'split')} each, you get {settings.right(settings.tree)} "
            f"right and the computer {settings.right(settings.rival)}.",
            "Tap any box to split it next.",
        ]
    sides = f"{trial.question} Yes for {trial.yes.sum()}, no for {(~trial.yes).sum()}."
    if settings.best == "hidden":
        return [sides]
    best = trial.greedy
    if np.isclose(trial.gain, best.gain[0]):
        return [sides, "No line in this box gains more."]
    return [sides, f"The computer’s line gains {best.gain[0]:.3f}."]


def _plane(settings: Settings, trial: Trial) -> Picture:
    tree, (X, y, _) = settings.tree, settings.points
    regions = PLANE.regions(tree)
    regions["regions"][trial.leaf]["strength"] = 0  # its two sides are shaded instead
    line = trial.line(trial.cut.feature, trial.cut.threshold)
    halves = (*trial.box[:2], *line[2:]), (*line[:2], *trial.box[2:])
    counts = [np.bincount(trial.y[side], minlength=2) for side in (trial.yes, ~trial.yes)]
    layers = [regions, *(_shade(*side) for side in zip(halves, counts, strict=True))]
    layers.append(marks.boxes(*trial.box, outline=True))
    if settings.best == "shown" and not trial.pure:
        ends = trial.line(trial.greedy.feature[0], trial.greedy.threshold[0])
        label = "computer’s line"
        layers.append(marks.segments(*ends, colour="test", width=2, dash="dashed", label=label))
    layers += [*_answers(trial), *PLANE.points(X, y, size=5.5)]

    tally = "Yes: {} A, {} B. No: {} A, {} B.".format(*counts[0], *counts[1])
    handle = Handle(
        "at",
        "The plane. Arrow keys move the line, also from box to box. Enter keeps the split.",
        at=(trial.cut.spot[0], trial.cut.spot[1]),
        step=STEP,
        line="y" if trial.cut.feature else "x",
        confirms=KEEP,
    )
    boxes = count(tree.n_leaves, "box", "boxes")
    description = f"{POINTS} points in {boxes}. {trial.question} {tally}"
    return PLANE.chart(tally, description, layers, handle=handle)


def _shade(box: tuple[float, ...], counts: Array) -> Mark:
    """As the side will look once it is a leaf."""
    (commonest,), (strength,) = shades(counts[None] / max(counts.sum(), 1))
    return marks.boxes(*box, colour=class_colour(commonest), opacity=0.3 * max(0.0, strength))


def _answers(trial: Trial) -> list[Mark]:
    """Which side of the line is which."""
    left, _, _, top = trial.box
    at, lettering = trial.cut.threshold, 0.065
    if trial.cut.feature == 0:
        return [
            marks.labels(at, top - lettering, ["yes"], colour="accent", anchor="end"),
            marks.labels(at, top - lettering, ["no"], colour="accent", anchor="start"),
        ]
    return [marks.labels(left, [at - lettering, at - 0.005], ["yes", "no"], colour="accent", anchor="start")]


def _gain_curves(trial: Trial) -> Picture:
    best = trial.greedy
    most = max(0.05, float(best.gain[0]))

    def curve(feature: int) -> Picture:
        name, values = FEATURES[feature], trial.X[:, feature]
        low, high = trial.box[feature], trial.box[feature + 2]
        _, left = score_cuts(values, trial.y, trial.criterion)
        # The gain changes only where the line passes a point.
        gains = np.concatenate([[0], best.impurity[0] - left, [0]])
        edges = np.concatenate([[low], np.unique(values), [high]])
        layers = [
            marks.boxes(edges[:-1], 0, edges[1:], gains, opacity=0.15),
            marks.line(edges.repeat(2)[1:-1], gains.repeat(2), colour="accent", width=1.5),
        ]
        if feature == best.feature[0]:
            top = best.threshold[0], best.gain[0]
            layers.append(marks.points(*top, colour="test", shape="star", size=6))
            layers.append(marks.labels(*top, ["best"], colour="test"))
        if feature == trial.cut.feature:
            at = trial.cut.threshold
            layers.append(marks.segments(at, 0, at, trial.gain, colour="accent", width=3))
            layers.append(marks.points(at, trial.gain, colour="accent", size=6))
        return chart(
            f"The gain of every “{name}” line",
            f"The largest gain of a question about {name} is {gains.max():.3f}.",
            Axis(name, low, high),
            Axis("gain", 0, 1.3 * most),
            layers,
            aspect=1.35,
        )

    return row(curve(0), curve(1))


def _rival(settings: Settings, rival: Tree) -> Picture:
    X, y, _ = settings.points
    splits = count(rival.n_leaves - 1, "split")
    return PLANE.chart(
        f"The computer’s tree after {splits}",
        f"With {splits} it gets {settings.right(rival)} of {POINTS} points right.",
        [PLANE.regions(rival, linked=False), *PLANE.points(X, y, size=5.5)],
    )


def _script(settings: Settings, trial: Trial) -> str:
    left, bottom, right, top = trial.box
    criterion = f'"{settings.criterion}"'
    size = f"max_leaf_nodes={settings.splits + 1}" if settings.splits else "min_samples_split=99"
    return f"""from treeplane import DecisionTreeClassifier
from treeplane.engine import impurity
from treeplane.labs.by_hand import few_points

X, y, _ = few_points("{settings.data}")  # in y, 0 is A and 1 is B
across, up = X.T

box = ({left:g} < across) & (across <= {right:g}) & ({bottom:g} < up) & (up <= {top:g})
yes = {settings.ask} <= {trial.cut.threshold:g}
gain = impurity(y[box], {criterion})
for side in (box & yes, box & ~yes):
    if side.any():
        gain -= side.sum() / box.sum() * impurity(y[side], {criterion})
print(f"Gain: {{abs(gain):.3f}}")


def your_tree(across, up):
{by_hand.as_code(settings.tree)}


right = sum(your_tree(*point) == label for point, label in zip(X, y))
print(f"You get right: {{right}} of {{len(y)}}")

greedy = DecisionTreeClassifier(criterion={criterion}, {size}).fit(X, y)
print(f"Computer gets: {{(greedy.predict(X) == y).sum()}} of {{len(y)}}")
"""


def _best_first_split(s: Settings) -> bool:
    best = greedy_tree(s.data, 1, s.criterion).gain[0]
    return s.data == "blobs" and s.splits > 0 and bool(np.isclose(s.tree.gain[0], best))


def _fenced_in(s: Settings) -> bool:
    return s.data == "circle" and s.right(s.tree) == POINTS


def _beats_greedy(s: Settings) -> bool:
    return s.data == "xor" and s.splits == 3 and s.right(s.tree) == POINTS


CHALLENGES = [
    Challenge(
        "best-split",
        "On Two blobs, find the first split with the largest gain, and keep it.",
        "Slide the line slowly and watch the gain. Then ask about the other feature and do the "
        "same. To check, show the computer’s choice.",
        "You did what the computer does: try every line on both features, and keep the one that "
        "gains most.",
        _best_first_split,
        by=("kept",),
    ),
    Challenge(
        "pure",
        "On Circle, keep splitting until every box is pure.",
        "Slice off a strip that holds only ●, and keep it. Then do the same on the other three "
        "sides, and tidy up the corners.",
        "Every line is straight, yet together they fence in a round shape. With enough boxes, a "
        "tree can follow any pattern.",
        _fenced_in,
        by=("kept",),
    ),
    Challenge(
        "beat-greedy",
        "On XOR, beat the computer: get every point right with only three splits.",
        "Ignore the gain for your first split. Where must it go so that each half needs just one "
        "more?",
        "Your first split gained almost nothing, but it set up two perfect ones. The computer is "
        "greedy: it takes the largest gain now and never looks ahead, so it misses that move.",
        _beats_greedy,
        by=("kept",),
    ),
]

LAB = Lab(Settings, view, CHALLENGES)

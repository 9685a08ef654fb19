"""Any two columns as a plane. Where the tree asks about others too, it shows a slice of it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from treeplane.engine import Tree
from treeplane.labs.your_data.columns import survey
from treeplane.labs.your_data.problem import Array, Problem
from treeplane.labs.your_data.row import Row
from treeplane.pictures import Axis, Handle, Picture, Plane, count, marks, node_keys, number
from treeplane.pictures.diagram import node_shades
from treeplane.pictures.marks import Mark
from treeplane.tables import as_text
from treeplane.tables.wording import listed, shortened

MOST_POINTS = 1_000
MOST_CATEGORIES = 30
SIZES = (1.6, 2.4, 3.3, 4.3)  # of points, from the lowest quarter of a numeric target
SPREAD = 0.36  # how far a category's points scatter from its middle
Span = tuple[float, float]


class Side(NamedTuple):
    """A column along one side of the plane. Categories sit at 0, 1, 2 and so on."""

    feature: int | None  # None where the plane has only one column
    axis: Axis
    categories: list[str] | None
    places: Array  # of the rows that are drawn


def possible_sides(problem: Problem) -> list[str]:
    """Those that the first questions make most of come first."""
    columns = survey(problem.table)
    importance = dict(zip(problem.features, problem.tree(3).importances(), strict=True))
    names = [
        name
        for name in problem.features
        if columns[name].kind != "text" or columns[name].distinct <= MOST_CATEGORIES
    ]
    return sorted(names, key=lambda name: (-importance[name], columns[name].kind == "text"))


def values_at(problem: Problem, names: list[str], spot: tuple[float, float]) -> dict[str, str]:
    """A spot on the plane, as the learner would type it."""
    values = {}
    for name, side, place in zip(dict.fromkeys(names), _sides(problem, *names), spot, strict=False):
        if side.categories:
            values[name] = side.categories[min(max(round(place), 0), len(side.categories) - 1)]
        else:
            values[name] = _day(place) if problem.table.kinds[name] == "date" else as_text(place)
    return values


def plane(problem: Problem, names: list[str], tree: Tree, row: Row, focus: int | None) -> Picture:
    sides = across, up = _sides(problem, *names)
    values = tree.schema.encode(row.cells)[0]
    at = [0.0 if side.feature is None else float(values[side.feature]) for side in sides]
    is_placed = row.followed and not np.isnan(at).any()
    handle = Handle(
        "spot",
        "The plane. Arrow keys move a spot to follow.",
        at=(at[0], at[1]) if is_placed else None,
    )
    faint = _off_the_slice(problem, sides, tree, values)
    layers = [_regions(problem, sides, tree, values, focus), *_points(problem, sides, faint)]

    drawn = int((~np.isnan(across.places + up.places)).sum())
    title = f"The plane, with {count(drawn, 'training row')}"
    if drawn < len(problem.train):
        title = f"The plane, with {drawn:,} of {len(problem.train):,} training rows"
    asked = [problem.features[index] for index in np.unique(tree.feature[tree.feature >= 0])]
    held = [f"{name} is {row.text(name) or 'missing'}" for name in asked if name not in names]
    caption = "The tree asks about no other column, so the shading is all of it."
    if held:
        caption = (
            "The tree asks about other columns too. The shading is its answer where "
            f"{listed(held, 3)}. Rows that differ there can get another answer"
            + (", and are then faint." if problem.classifies else ".")
        )
    description = f"{title}: {listed(dict.fromkeys(names))}, shaded by the tree's answer."
    picture = Plane(across.axis, up.axis, problem.classes).chart(
        title, description, layers, caption=caption, handle=handle
    )
    if not problem.classifies:
        low, high = number(tree.value.min()), number(tree.value.max())
        picture["ramp"] = {"colours": ["accent"], "low": low, "high": high}
    return picture


@lru_cache(maxsize=1)
def _drawn_rows(problem: Problem) -> Array:
    return np.random.RandomState(0).permutation(problem.train)[:MOST_POINTS]


@lru_cache(maxsize=1)
def _sides(problem: Problem, across: str, up: str) -> tuple[Side, Side]:
    scatter = np.random.RandomState(1).uniform(-SPREAD, SPREAD, (2, len(_drawn_rows(problem))))
    if up == across:
        return _side(problem, across, scatter[0]), Side(
            None, Axis("", -0.5, 0.5, []), None, scatter[1]
        )
    return _side(problem, across, scatter[0]), _side(problem, up, scatter[1])


def _side(problem: Problem, name: str, scatter: Array) -> Side:
    feature, label = problem.features.index(name), shortened(name, 40)
    places = problem.X[_drawn_rows(problem), feature]
    if categories := problem.tree(1).schema.categories[feature]:
        ticks = [(code, shortened(each, 10)) for code, each in enumerate(categories)]
        axis = Axis(label, -0.5, len(categories) - 0.5, ticks)
        return Side(feature, axis, categories, places + scatter)
    axis = Axis.around(label, places)
    if problem.table.kinds[name] == "date":
        days = np.unique(np.linspace(axis.low, axis.high, 9)[1::2].round()).tolist()
        axis = axis._replace(
            ticks=[(day, _day(day)) for day in days if axis.low <= day <= axis.high]
        )
    return Side(feature, axis, None, places)


def _day(days: float) -> str:
    return str(np.datetime64(round(days), "D"))


def _off_the_slice(problem: Problem, sides: tuple[Side, Side], tree: Tree, row: Array) -> Array:
    """Which drawn rows get another answer than the shading under them."""
    X = problem.X[_drawn_rows(problem)]
    on_plane = [feature in (sides[0].feature, sides[1].feature) for feature in range(len(row))]
    differs: Array = problem.answers(tree, X) != problem.answers(tree, np.where(on_plane, X, row))
    return differs


def _points(problem: Problem, sides: tuple[Side, Side], faint: Array) -> list[Mark]:
    across, up = sides
    X, y = np.column_stack([across.places, up.places]), problem.y[_drawn_rows(problem)]
    if problem.classifies:
        plane = Plane(across.axis, up.axis, [shortened(name, 30) for name in problem.classes])
        size = 3.4 if len(y) < 400 else 2.4
        behind = plane.points(X[faint], y[faint], size=size, opacity=0.35)
        unlabelled = [mark | {"label": ""} for mark in behind]
        return unlabelled + plane.points(X[~faint], y[~faint], size=size)
    tops = np.unique(np.sort(y)[(np.arange(1, len(SIZES) + 1) * len(y) - 1) // len(SIZES)])
    quarters = np.searchsorted(tops, y)
    return [
        marks.points(*X[quarters == i].T, size=size, opacity=0.6, label=f"up to {number(top)}")
        for i, (top, size) in enumerate(zip(tops.tolist(), SIZES, strict=False))
    ]


def _regions(
    problem: Problem, sides: tuple[Side, Side], tree: Tree, row: Array, focus: int | None
) -> Mark:
    """As Plane.regions, but a question about a third column is answered by `row`, and one about
    categories may cut a box into several."""
    keys, looks = node_keys(tree), node_shades(tree, regression=not problem.classifies)
    says_yes = tree.questions.answer(
        np.arange(tree.node_count), row[tree.feature.clip(0)], True
    ).tolist()
    along_of = {side.feature: along for along, side in enumerate(sides)}
    regions: list[dict[str, Any]] = []
    uses: Counter[int] = Counter()

    def add(node: int, spans: list[Span], cut: list[Span] | None) -> None:
        key = keys[node] + (f"+{uses[node]}" if uses[node] else "")
        uses[node] += 1
        regions.append({"key": key, "box": _box(spans), "cut": cut and _box(cut), **looks[node]})

    waiting = [(0, [(side.axis.low, side.axis.high) for side in sides])]
    while waiting:
        node, spans = waiting.pop()
        children = {True: int(tree.children_left[node]), False: int(tree.children_right[node])}
        along = along_of.get(int(tree.feature[node]))
        if tree.feature[node] < 0:
            add(node, spans, None)
        elif along is None:
            waiting.append((children[says_yes[node]], spans))
        else:
            for yes, (low, high) in _parts(tree, node, *spans[along]):
                waiting.append((children[yes], [*spans[:along], (low, high), *spans[along + 1 :]]))
                if low > spans[along][0]:
                    add(node, spans, [*spans[:along], (low, low), *spans[along + 1 :]])
    return {"kind": "regions", "regions": regions, "focus": [] if focus is None else [keys[focus]]}


def _parts(tree: Tree, node: int, low: float, high: float) -> Iterator[tuple[bool, Span]]:
    """The stretches from `low` to `high` that get each answer."""
    if tree.subset[node] < 0:
        cut = min(max(float(tree.threshold[node]), low), high)
        yield from (
            (yes, span)
            for yes, span in [(True, (low, cut)), (False, (cut, high))]
            if span[0] < span[1]
        )
        return
    codes = range(round(low + 0.5), round(high + 0.5))
    for yes, run in groupby(codes, set(tree.questions.codes(node)).__contains__):
        inside = list(run)
        yield yes, (inside[0] - 0.5, inside[-1] + 0.5)


def _box(spans: list[Span]) -> tuple[float, ...]:
    (left, right), (bottom, top) = spans
    return left, bottom, right, top

"""A tree as a diagram: each node's question, counts and gain."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treeplane.engine import Tree, describe
from treeplane.pictures.marks import class_colour, class_shape
from treeplane.pictures.panels import Picture
from treeplane.pictures.words import count, number

MOST_SPLITS = 200  # past this a diagram is a blur, and slow to draw
MOST_COUNTS = 4
LINE_LENGTH = 21


def node_keys(tree: Tree) -> list[str]:
    """Names that a node keeps in every cut of its tree: "r", then "y" or "n" for each answer."""
    keys = ["r"] * tree.node_count
    children = zip(tree.children_left.tolist(), tree.children_right.tolist(), strict=True)
    for node, (yes, no) in enumerate(children):
        if yes >= 0:
            keys[yes], keys[no] = keys[node] + "y", keys[node] + "n"
    return keys


def shades(shares: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For rows of class shares: the commonest class, and its purity from 0 (even) to 1 (alone)."""
    even = 1 / max(shares.shape[1], 2)
    return shares.argmax(axis=1), (shares.max(axis=1) - even) / (1 - even)


def node_shades(tree: Tree, regression: bool = False) -> list[dict[str, Any]]:
    """Each node's colour and its strength: by class and purity, or else by the size of its mean."""
    values = tree.value[:, 0]
    if regression:
        strengths = (values[:, 0] - values.min()) / (np.ptp(values) or 1)
        colours = ["accent"] * tree.node_count
    else:
        commonest, strengths = shades(values)
        colours = [class_colour(index) for index in commonest.tolist()]
    return [
        {"colour": colour, "strength": strength}
        for colour, strength in zip(colours, strengths.round(3).tolist(), strict=True)
    ]


def diagram(
    tree: Tree,
    features: Sequence[str],
    classes: Sequence[str] | None = None,
    *,
    focus: int | None = None,
    title: str = "The tree",
    caption: str = "",
) -> Picture:
    """`classes` is None for a tree that predicts numbers. The path down to `focus` is lit."""
    drawn, splits = _worth_drawing(tree, focus)
    if (left_out := tree.n_leaves - 1 - int(splits.sum())) > 0:
        caption = f"{caption} Not drawn: {count(left_out, 'smaller split')}.".strip()
    keys, looks = node_keys(tree), node_shades(tree, regression=classes is None)
    values, gains = tree.value[:, 0].tolist(), tree.gain.tolist()
    rows, weights = tree.n_node_samples.tolist(), tree.weighted_n_node_samples.tolist()
    asks = (tree.children_left >= 0).tolist()

    nodes = []
    for node in np.flatnonzero(drawn).tolist():
        if classes is None:
            answer = number(values[node][0])
            counts, holds = [("", f"n = {rows[node]:,}")], count(rows[node], "point")
        else:
            answer = classes[values[node].index(max(values[node]))]
            amounts = tuple(share * weights[node] for share in values[node])
            counts, holds = _class_counts(amounts, tuple(classes))
        if asks[node]:
            heading, gain = str(describe(tree, node, features)), f"gain {_gain(gains[node])}"
            words = f"{heading}? {holds}; {gain}."
        else:
            heading, gain, words = answer, "", f"A leaf that answers {answer}. {holds}."
        name = features[tree.feature[node]] if asks[node] else answer
        card = {"title": _title(heading, name), "counts": counts, "gain": gain, "words": words}
        nodes.append({"key": keys[node], **card, **looks[node]})
    lit = None if focus is None else keys[focus]
    return {"kind": "diagram", "title": title, "caption": caption, "nodes": nodes, "focus": lit}


def _worth_drawing(tree: Tree, focus: int | None) -> tuple[NDArray[Any], NDArray[Any]]:
    """Masks of the nodes to draw and the splits to open: the best, and those above `focus`."""
    splits = tree.children_left >= 0
    if tree.n_leaves > MOST_SPLITS + 1:
        splits = np.zeros(tree.node_count, bool)
        splits[tree.split_order()[:MOST_SPLITS]] = True
        while focus:
            focus = int(tree.parent[focus])
            splits[focus] = True
    return np.append(True, splits[tree.parent[1:]]), splits


@lru_cache(maxsize=1024)  # the cuts of one tree share most of their nodes
def _class_counts(
    amounts: tuple[float, ...], classes: tuple[str, ...]
) -> tuple[list[tuple[str, str]], str]:
    """The largest classes as coloured symbols with counts, and every class in words."""
    texts = {index: number(amount, 4) for index, amount in enumerate(amounts) if amount}
    largest = sorted(sorted(texts, key=lambda index: -amounts[index])[:MOST_COUNTS])
    symbols = [(class_colour(index), class_shape(index)[1] + texts[index]) for index in largest]
    if len(texts) > MOST_COUNTS:
        symbols.append(("", "…"))
    return symbols, ", ".join(f"{text} {classes[index]}" for index, text in texts.items())


def _gain(gain: float) -> str:
    return f"{gain:.3f}" if 0.001 <= gain < 1 else number(gain)


def _title(text: str, name: str) -> str:
    """In lines that fit a card. A name or a list of categories may be cut, but never a number."""
    if len(text) <= LINE_LENGTH:
        return text
    half = LINE_LENGTH // 2
    short = name if len(name) <= LINE_LENGTH else f"{name[:half]}…{name[1 - half :]}"
    rest = text.removeprefix(name).strip()
    whole_words = rest.startswith("≤")
    lines = wrap(rest, LINE_LENGTH, max_lines=3, placeholder="…", break_long_words=not whole_words)
    return "\n".join([" ".join(short.split()), *lines])

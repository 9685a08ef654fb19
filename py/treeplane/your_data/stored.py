"""Reads a State from the JSON that the page holds, in today's form or an earlier one."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import is_dataclass, replace
from typing import Any, get_args, get_origin, get_type_hints

from treeplane.labs.core.lab import Refusal
from treeplane.tables import Options
from treeplane.tables.options import CAN_RENAME_COLUMNS
from treeplane.your_data.pipeline import Cache, Pipeline
from treeplane.your_data.reading.dataset import Dataset
from treeplane.your_data.reading.old_kinds import once_text
from treeplane.your_data.state import (
    FollowedRow,
    Holdout,
    Limits,
    Size,
    Source,
    State,
    Step,
    TargetChoices,
)


def open_stored(source: Source, stored: Mapping[str, Any], cache: Cache) -> Pipeline:
    """The pipeline for a table, in the state that the page has stored for it."""
    if "version" in stored:
        return Pipeline(source, _from_json(State, stored), cache)
    pipeline = Pipeline(source, _from_settings(stored), cache)
    with suppress(Refusal):  # The file cannot be read, but the user's next edit may correct that.
        for migrate in (_with_its_column_names, _with_its_text_columns):
            pipeline = replace(pipeline, state=migrate(pipeline.state, pipeline.dataset))
    return pipeline


def _with_its_column_names(state: State, dataset: Dataset) -> State:
    """Unversioned states name a survey's columns by the first of its two lines of headings.

    A correction keeps those names, so that every stored choice still applies.
    """
    table = dataset.table
    if state.target is None or not table.columns.aliases:
        return state
    choices = state.choices_for(state.target)
    names = {state.target, state.holdout.column, choices.across, choices.up}
    names |= {*state.use, *state.column_names, *state.row.typed}
    names |= {step.column for step in choices.steps}
    if names.isdisjoint(table.columns.aliases):
        return state
    first_line_only: Options = {"header": table.header, "skip": [table.header + 1]}
    # A choice of sheet cancels an earlier choice of header, and a choice of header cancels earlier
    # choices about columns. So this correction goes directly after the last choice of sheet.
    return _with_correction(state, first_line_only, after=("sheet",))


def _with_its_text_columns(state: State, dataset: Dataset) -> State:
    """Unversioned states were made when cells such as "45 m2" and "08:30" were text.

    A correction keeps such columns as text. Otherwise the tree would have other nodes than those
    that the user steered, and a target's classes would become numbers.
    """
    if state.target is None or not (names := once_text(dataset.table)):
        return state
    as_text: Options = {"kinds": dict.fromkeys(names, "text")}
    # It goes before the user's own corrections of these columns, or it would cancel them.
    return _with_correction(state, as_text, after=CAN_RENAME_COLUMNS)


def _with_correction(state: State, correction: Options, after: Collection[str]) -> State:
    """Insert a correction directly after the last one that sets any of the options in `after`."""
    corrections = list(state.corrections)
    found = [index for index, each in enumerate(corrections) if each.keys() & after]
    corrections.insert(max(found, default=-1) + 1, correction)
    return replace(state, corrections=tuple(corrections))


def _from_json(kind: Any, value: Any) -> Any:
    """The reverse of `dataclasses.asdict`."""
    if isinstance(kind, type) and is_dataclass(kind):
        kinds = get_type_hints(kind)
        return kind(**{name: _from_json(kinds[name], each) for name, each in value.items()})
    if get_origin(kind) is tuple:
        return tuple(_from_json(get_args(kind)[0], each) for each in value)
    if get_origin(kind) is Mapping:
        return {key: _from_json(get_args(kind)[1], each) for key, each in value.items()}
    return value


def _from_settings(settings: Mapping[str, str]) -> State:
    """Kept tables of version 2 and open tables of version 1 hold each choice as text."""

    def parsed(name: str, default: Any = None) -> Any:
        return json.loads(settings[name]) if settings.get(name) else default

    target, size = settings.get("target"), settings.get("size", "")
    way, _, column = settings.get("hold_by", "").partition(":")
    # "random" was the default, so it does not show that the user chose it.
    holdout: dict[str, Any] = {"way": way, "column": column} if column else {}
    # Tables that were kept before the size of a leaf could be chosen have a depth and no "leaf".
    min_leaf = parsed("leaf", 1 if settings.get("depth") else None)
    line = settings.get("line", "")
    return State(
        corrections=tuple(parsed("reading", ())),
        target=target or None,
        by_target={target: _target_choices(settings)} if target else {},
        use=parsed("use", {}),
        column_names=parsed("names", {}),
        holdout=Holdout(parsed("hold", 4), part_copies=parsed("part_copies", False), **holdout),
        limits=Limits(
            settings.get("criterion", "gini"), min_leaf, settings.get("weights") != "equal"
        ),
        size=Size(
            depth=None if size else parsed("depth"),
            leaves=int(size) if size.isdecimal() else None,
        ),
        validate=parsed("validate", False),
        row=FollowedRow(int(line) if line.isdecimal() else None, parsed("typed", {})),
    )


def _target_choices(settings: Mapping[str, str]) -> TargetChoices:
    task: Any = settings.get("task") or None
    chosen = settings.get("matters", "")
    matters = {"": None, "all": ""}.get(chosen, chosen.removeprefix("class:"))
    threshold = settings.get("threshold")
    return TargetChoices(
        task=task,
        matters=matters,
        threshold=json.loads(threshold) if threshold else None,
        class_names=json.loads(settings.get("labels", "{}")),
        steps=tuple(Step(*step) for step in json.loads(settings.get("steps", "[]"))),
        across=settings.get("across") or None,
        up=settings.get("up") or None,
    )

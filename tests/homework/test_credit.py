"""A student's work counts, whichever way they reached the task."""

import json
from pathlib import Path

import pytest

from treeplane.homework.answers import mark_answer
from treeplane.homework.hand_in import read
from treeplane.homework.tasks import describe_outcome, is_version_of
from treeplane.practice import VARIANTS, problem

OWN = 77


def solved(kind, seed, first=None):
    """Right answers to every part, after the first try `first` if one is given."""
    rights = {part.id: describe_outcome(part.answer) for part in problem(kind, seed).questions}
    return {
        id: {"first": right if first is None else first, "final": right}
        for id, right in rights.items()
    }


def failed(kind, seed):
    return {id: {"first": "99", "final": "99"} for id in solved(kind, seed)}


def marked(kind, answers, seed=OWN):
    task = {"kind": "practice", "key": {"kind": kind}}
    return mark_answer(task, {"seed": seed, "answers": answers})


def test_a_file_that_release_04067e3_wrote_gets_the_marks_that_it_gave():
    released = json.loads(Path(__file__).with_name("practice_by_04067e3.json").read_bytes())
    file = read(json.dumps(released["file"]).encode())
    for id, expected in released["marks"].items():
        mark = marked(id.removeprefix("practice/"), file["answers"], file["seed"])
        assert [mark["final"], mark["first"]] == expected, id


@pytest.mark.parametrize(
    ("answers", "final", "first"),
    [
        ({}, 0, 0),
        (solved("gain", OWN), 1, 1),
        (solved("gain", 1), 1, 1),
        (solved("gain-entropy", OWN), 1, 1),
        (solved("gain", 5) | failed("gain", OWN), 1, 0),
        (failed("gain", 5) | solved("gain", OWN), 1, 1),
        # A homework that also sets gain-gini puts that problem in the same file.
        (failed("gain-gini", OWN) | failed("gain", OWN) | solved("gain", 5), 1, 0),
        (solved("gain", OWN, first=""), 1, 0),
        (solved("impurity", OWN), 0, 0),
        ({"practice/gain/x/a": {"first": "1", "final": "1"}}, 0, 0),
    ],
)
def test_any_problem_of_the_kind_counts_but_cannot_replace_a_first_try(answers, final, first):
    mark = marked("gain", answers)
    assert (mark["final"], mark["first"]) == (final, first)


def test_the_teacher_sees_which_problem_was_solved_and_how():
    work = marked("gain", solved("gain", 1, first=""))["work"]
    assert "Another problem, no. 1:" in work
    assert "after opening the worked solution" in work


def test_opening_the_worked_solution_is_not_counted_as_a_wrong_answer():
    assert marked("gain", solved("gain", OWN, first=""))["mistakes"] == []


@pytest.mark.parametrize("kind", VARIANTS)
def test_a_teacher_who_chooses_a_measure_gets_only_that_measure(kind):
    general, criterion = kind.split("-")
    assert {problem(kind, seed).given["criterion"] for seed in range(20)} == {criterion}
    assert marked(kind, solved(kind, OWN))["final"] == 1
    assert marked(kind, solved(general, OWN))["final"] == 0


@pytest.mark.parametrize(
    ("title", "tasks", "expected"),
    [
        ("week 1", "cba", True),
        ("Week 1", "abcdefgh", True),
        ("Week 1", "abx", True),
        ("Week 1", "axy", False),
        ("Week 2", "abc", False),
    ],
)
def test_a_corrected_link_is_a_version_of_the_same_homework(title, tasks, expected):
    one, other = {"title": "Week 1", "tasks": [*"abc"]}, {"title": title, "tasks": [*tasks]}
    assert is_version_of(one, other) == is_version_of(other, one) == expected

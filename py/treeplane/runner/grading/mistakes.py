"""Recognises a common mistake by its answers, however the learner's code is written."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations

import numpy as np

from treeplane.runner.grading.answers import same
from treeplane.runner.grading.attempt import Attempt, Outcome, outcome_of
from treeplane.runner.grading.exercise import Exercise, Function, Mistake, Standard

# Shares of the inputs on which the learner's code must go wrong just as a mistake does.
ALIKE = 0.9
ALIKE_BUT_FOR_TIES = 0.5
NO_RETURN = (
    "Your function gave back `None`. Does it `return` an answer? "
    "Printing an answer shows it, but does not give it back."
)


def with_mistakes(solution: str, *mistakes: Mistake) -> str:
    for mistake in mistakes:
        for old, new in mistake["edits"]:
            solution = solution.replace(old, new)
    return solution


def hint_for(
    attempt: Attempt,
    failure: Outcome,
    exercise: Exercise,
    standard: Standard,
    function_in: Callable[[str], Function],
) -> str | None:
    """The hint of the mistake that behaves most like `attempt`, alone or else with one other."""

    def making(*mistakes: Mistake) -> Function:
        return function_in(with_mistakes(exercise["solution"], *mistakes))

    if all(outcome.gave_nothing for outcome in attempt.outcomes):
        return NO_RETURN
    mistakes = exercise["mistakes"]
    least = ALIKE_BUT_FOR_TIES if standard.has_many_answers else ALIKE
    likenesses = [_likeness(attempt, failure, making(it), standard, least) for it in mistakes]
    if any(likenesses):
        return mistakes[np.argmax(likenesses)]["hint"]
    if failure.gave_nothing and not failure.fault:
        return NO_RETURN
    for pair in combinations(mistakes, 2):
        with suppress(SyntaxError):  # the two edits may not fit together
            both = making(*pair)
            if failure.resembles(outcome_of(both, failure.inputs, standard)) and _likeness(
                attempt, failure, both, standard, ALIKE
            ):
                first_shows = not outcome_of(making(pair[0]), failure.inputs, standard).right
                return pair[0 if first_shows else 1]["hint"]
    return None


def _likeness(
    attempt: Attempt, failure: Outcome, mistaken: Function, standard: Standard, least: float
) -> float:
    """Zero unless the mistake explains the failure that the learner is shown."""
    there = outcome_of(mistaken, failure.inputs, standard)
    if there.right or there.breakdown is not failure.breakdown:
        return 0
    cases = [outcome.inputs for outcome in attempt.outcomes]
    pairs = [*zip(attempt.outcomes, Attempt.of(mistaken, cases, standard).outcomes, strict=False)]
    of_all = np.mean([own.resembles(its) for own, its in pairs if not (own.right and its.right)])
    of_its = np.mean([own.resembles(its) for own, its in pairs if not its.right])
    # The learner's code may have some other fault as well, which shows on other inputs.
    partly = of_its >= ALIKE and failure.resembles(there) and attempt.merit.right > 0
    exactly = np.mean([same(own.answer, its.answer) for own, its in pairs])
    return float(of_all + of_its + exactly) if of_all >= least or partly else 0

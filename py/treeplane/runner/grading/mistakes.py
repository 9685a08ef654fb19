"""Recognises a common mistake by its answers, however the learner's code is written."""

import numpy as np

from treeplane.runner.grading.answers import same
from treeplane.runner.grading.attempt import Attempt, Function, Outcome, outcome_of
from treeplane.runner.grading.exercise import Standard

# Shares of the inputs on which the learner's code must go wrong just as a mistake does.
OF_ALL_FAILURES = 0.5  # well below one, since the two may break ties differently
OF_ITS_FAILURES = 0.8  # where the learner's code has some other fault as well
NO_RETURN = (
    "Your function gave back `None`. Does it `return` an answer? "
    "Printing an answer shows it, but does not give it back."
)


def hint_for(
    attempt: Attempt, failure: Outcome, mistakes: dict[str, Function], standard: Standard
) -> str | None:
    """`mistakes` holds a wrong function for each hint."""
    if all(outcome.gave_nothing for outcome in attempt.outcomes):
        return NO_RETURN
    likenesses = {
        hint: likeness
        for hint, mistaken in mistakes.items()
        if (likeness := _likeness(attempt, failure, mistaken, standard))
    }
    otherwise = NO_RETURN if failure.gave_nothing and not failure.fault else None
    return max(likenesses, key=likenesses.__getitem__, default=otherwise)


def _likeness(attempt: Attempt, failure: Outcome, mistaken: Function, standard: Standard) -> float:
    """Zero unless the mistake explains the failure that the learner is shown."""
    there = outcome_of(mistaken, failure.inputs, standard)
    if there.right or there.breakdown is not failure.breakdown:
        return 0
    cases = [outcome.inputs for outcome in attempt.outcomes]
    pairs = [*zip(attempt.outcomes, Attempt.of(mistaken, cases, standard).outcomes, strict=False)]
    of_all = np.mean([own.resembles(its) for own, its in pairs if not (own.right and its.right)])
    of_its = np.mean([own.resembles(its) for own, its in pairs if not its.right])
    partly = of_its >= OF_ITS_FAILURES and failure.resembles(there) and attempt.merit.right > 0
    exactly = np.mean([same(own.answer, its.answer) for own, its in pairs])
    return float(of_all + of_its + exactly) if of_all >= OF_ALL_FAILURES or partly else 0

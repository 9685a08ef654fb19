"""Gives one student a mark for one task. No code of the student's runs here."""

import re

from treeplane.homework.messages import (
    Answer,
    ChallengeTask,
    HandIn,
    Mark,
    PracticeTask,
    QuestionTask,
    Verdict,
)
from treeplane.homework.tasks import challenge_of, describe_outcome, describe_settings, question_of
from treeplane.labs.core.settings import Unlisted
from treeplane.practice import Problem, problem, with_variants
from treeplane.questions import Question, mark
from treeplane.questions.typed import readings

PART_ID = re.compile(r"practice/(?P<kind>[\w-]+)/(?P<seed>[0-9]{1,15})/\w+")
# The page hands in at most two problems for a task, and a kind can be set as three tasks.
MOST_PROBLEMS = 6
LONGEST_REASON = 200


def mark_answer(task: ChallengeTask | QuestionTask | PracticeTask, hand_in: HandIn) -> Mark:
    """Check what the student handed in for a task against the task's key."""
    if task["kind"] == "challenge":
        return _mark_challenge(task, hand_in)
    if task["kind"] == "practice":
        return _mark_practice(task, hand_in)
    answer = hand_in["answers"].get(task["id"])
    return _mark_question(question_of(task), answer) if answer else no_mark()


def mark_code(source: str, verdict: Verdict) -> Mark:
    """Turn the sandbox's verdict on an exercise into a mark."""
    if verdict.get("unchecked"):
        return unchecked_mark(verdict["remark"], source)
    score = int(verdict["passed"])
    mistakes = [] if verdict["passed"] else [verdict["mistake"]]
    return Mark(final=score, first=score, work=source, remark=verdict["remark"], mistakes=mistakes)


def no_mark(remark: str = "", work: str = "") -> Mark:
    """Return a mark of 0. With no remark and no work, it means that the task was not attempted."""
    return Mark(final=0, first=0, work=work, remark=remark, mistakes=[])


def unchecked_mark(reason: str, work: str = "") -> Mark:
    """Return the mark for work that the site failed to check."""
    remark = f"This could not be checked. {reason[:LONGEST_REASON]}"
    return Mark(final=0, first=0, work=work, remark=remark, mistakes=[], unchecked=True)


def _mark_challenge(task: ChallengeTask, hand_in: HandIn) -> Mark:
    given = hand_in["settings"].get(task["id"])
    if given is None:
        return no_mark()
    lab, challenge = challenge_of(task)
    opening = task["key"]["opening"]
    texts = {}
    for name, opening_text in opening.items():
        setting = lab.declared[name]
        # Work that was saved before an unlisted setting existed was done with its earlier value.
        default = setting.earlier if isinstance(setting, Unlisted) else opening_text
        texts[name] = given.get(name, default)
    settings, faults = lab.read(texts)
    work = describe_settings(lab, texts, opening)
    if faults or not challenge.holds(settings):
        return no_mark(" ".join(["These settings do not solve it.", *faults.values()]), work)
    return Mark(final=1, first=1, work=work, remark="", mistakes=[])


def _mark_practice(task: PracticeTask, hand_in: HandIn) -> Mark:
    """Mark the better of the student's own problem and their best other problem of the same kind.

    First tries are those of the student's own problem, if they tried it. Otherwise a student could
    replace a wrong first try by asking for another problem.
    """
    kind = task["key"]["kind"]
    own = (kind, hand_in["seed"])
    tried = dict.fromkeys(
        (match["kind"], int(match["seed"]))
        for id in hand_in["answers"]
        if (match := PART_ID.fullmatch(id)) and match["kind"] in with_variants(kind)
    )
    own_mark = _mark_problem(problem(*own), hand_in)
    others = [each for each in tried if each != own][:MOST_PROBLEMS]
    if not others:
        return own_mark
    marks = {each: _mark_problem(problem(*each), hand_in) for each in others}
    (_, seed), other_mark = max(marks.items(), key=lambda item: item[1]["final"])
    other_mark["work"] = f"Another problem, no. {seed}:\n{other_mark['work']}"
    if own not in tried:
        return other_mark
    better = max(own_mark, other_mark, key=lambda each: each["final"])
    return Mark(
        final=better["final"],
        first=own_mark["first"],
        work=f"{own_mark['work']}\n{other_mark['work']}",
        remark=better["remark"],
        mistakes=own_mark["mistakes"],
    )


def _mark_problem(problem: Problem, hand_in: HandIn) -> Mark:
    """Mark one practice problem. Each part is worth the same."""
    parts = problem.questions
    final = first = 0.0
    work, remarks, mistakes = [], [], []
    for part in parts:
        answer = hand_in["answers"].get(part.id)
        if not answer:
            continue
        letter = part.id.rpartition("/")[2]  # an id is like "practice/gain/12/a"
        result = _mark_question(part, answer)
        final += result["final"]
        first += result["first"]
        work.append(f"({letter}) {result['work']}")
        if result["remark"]:
            remarks.append(f"({letter}) {result['remark']}")
        if result["mistakes"]:
            # Each student has different numbers, so students can be compared only by the part.
            mistakes.append(f"A wrong answer to part ({letter})")
    return Mark(
        final=final / len(parts),
        first=first / len(parts),
        work="\n".join(work),
        remark=" ".join(remarks),
        mistakes=mistakes,
    )


def _mark_question(question: Question, answer: Answer) -> Mark:
    first, final = answer["first"], answer["final"]
    wrong = [text for text in (first, final) if not _is_right(question, text)]
    # The page saves an empty first try if the worked solution was opened before any try.
    first_try = f"first try: {first}" if first else "after opening the worked solution"
    return Mark(
        final=int(final not in wrong),
        first=int(first not in wrong),
        work=final if first == final else f"{final} ({first_try})",
        remark=f"Right answer: {describe_outcome(question.answer)}" if final in wrong else "",
        mistakes=sorted({_describe_mistake(question, text) for text in wrong if text}),
    )


def _is_right(question: Question, text: str) -> bool:
    outcome = mark(question, text)
    if not outcome:
        return False
    if outcome.rough and outcome.span:
        # The page never saves an answer that has too few places. So this one was saved when the
        # question asked for fewer, and it is right if it is within the answer's margin.
        return any(map(question.answer.holds, outcome.span))
    return outcome.right


def _describe_mistake(question: Question, text: str) -> str:
    """Write a wrong answer in a standard way, so that 1/2, 0,5 and 0.50 count as one mistake."""
    outcome = mark(question, text)
    if not outcome:
        return text
    if description := describe_outcome(outcome):
        return description
    # It is a number that the author did not expect.
    value = readings(text, question.unit)[0]
    return f"{100 * value:g}%" if question.unit == "%" else f"{value:g}"

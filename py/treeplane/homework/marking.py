"""Marks a whole class in one call."""

from collections.abc import Iterator, Sequence

from treeplane.homework.answers import mark_answer, mark_code, no_mark, unchecked_mark
from treeplane.homework.archives import OverLimit, unzip
from treeplane.homework.class_list import Student, class_list
from treeplane.homework.messages import (
    ChallengeTask,
    CodeToCheck,
    FilesRefused,
    HandIn,
    Mark,
    MarkingRequest,
    PracticeTask,
    Progress,
    QuestionTask,
    Report,
    Roster,
    Row,
    StudentCode,
    Submission,
    Task,
)
from treeplane.homework.platforms import identify
from treeplane.homework.report import commonest_mistakes, scores
from treeplane.homework.roster import roster, without_unchecked
from treeplane.host import Host


def mark_class(request: MarkingRequest, host: Host) -> FilesRefused | CodeToCheck | Report:
    """Mark the hand-ins in `host.files`, which may be in zip files, and return the report.

    This Python never runs a student's code. If the files hold any, and the request has no verdicts
    on it, nothing is marked yet. The reply lists that code, and the page calls again once the
    sandbox has checked it.
    """
    try:
        files, not_unzipped = unzip(host.files)
    except OverLimit as error:
        return FilesRefused(kind="refused", reason=str(error))
    download = identify(files)
    sent = {name: content for name, content in files.items() if name not in download.receipts}
    homework, others, students, rejected = class_list(sent, download.owners, request["homework"])
    site_tasks = {task["id"]: task for task in request["tasks"]}
    ids = dict.fromkeys(homework["tasks"] if homework else [])
    tasks = [site_tasks[id] for id in ids if id in site_tasks]

    if request["verdicts"] is None and (code := _code_to_check(students, tasks)):
        return CodeToCheck(kind="code", students=code)

    matched = roster(students, download)
    rows = list(_mark_students(students, tasks, matched, request, host))
    for file, reason in (rejected | not_unzipped).items():
        notes = [f"Not marked. {reason}"]
        rows.append(Row(file=file, student=None, id="", saved="", notes=notes, marks=[]))
    return Report(
        kind="report",
        homework=homework,
        others=others,
        tasks=tasks,
        rows=rows,
        scores={"final": scores(tasks, rows, "final"), "first": scores(tasks, rows, "first")},
        mistakes=commonest_mistakes(tasks, rows),
        roster=without_unchecked(matched, rows),
    )


def _code_to_check(students: list[Student], tasks: Sequence[Task]) -> list[StudentCode]:
    return [
        StudentCode(file=student.file, submissions=submissions)
        for student in students
        if (submissions := _submissions(student.hand_in, tasks))
    ]


def _submissions(hand_in: HandIn, tasks: Sequence[Task]) -> list[Submission]:
    """Return the student's code for each exercise that they attempted."""
    return [
        Submission(task=task, source=source)
        for task in tasks
        if task["kind"] == "exercise" and (source := hand_in["code"].get(task["id"]))
    ]


def _mark_students(
    students: list[Student],
    tasks: Sequence[Task],
    matched: Roster,
    request: MarkingRequest,
    host: Host,
) -> Iterator[Row]:
    ids = {match["file"]: match["id"] for match in matched["matches"]}
    failures = {(each["file"], each["task"]): each["reason"] for each in request["failures"]}
    verdicts = {
        (student["file"], verdict["task"]): verdict
        for student in request["verdicts"] or []
        for verdict in student["verdicts"]
    }
    for done, student in enumerate(students):
        file, hand_in = student.file, student.hand_in
        marks = []
        for task in tasks:
            id = task["id"]
            if task["kind"] == "exercise":
                source = hand_in["code"].get(id)
                marks.append(mark_code(source, verdicts[file, id]) if source else no_mark())
            elif (file, id) in failures:
                marks.append(unchecked_mark(failures[file, id]))
            else:
                host.emit(Progress(file=file, task=id, done=done, total=len(students)))
                marks.append(_try_to_mark(task, hand_in))
        notes = [
            *student.notes,
            *_notes_on_version(hand_in, tasks, request["tasks"]),
            *_notes_on_copied_code(hand_in, tasks),
            *(
                f"Task {number} could not be checked, and counts as 0."
                for number, mark in enumerate(marks, 1)
                if mark.get("unchecked")
            ),
        ]
        yield Row(
            file=file,
            student=hand_in["student"],
            id=ids.get(file, student.typed_id),
            saved=hand_in["saved"],
            notes=notes,
            marks=marks,
        )


def _try_to_mark(task: ChallengeTask | QuestionTask | PracticeTask, hand_in: HandIn) -> Mark:
    """Mark one answer. Settings that make a lab fail cost only this one mark."""
    try:
        return mark_answer(task, hand_in)
    except ImportError:
        # A part of Treeplane could not be downloaded. That must not give the student a mark of 0.
        raise
    except Exception as error:
        return unchecked_mark(f"{type(error).__name__}: {error}")


def _notes_on_version(
    hand_in: HandIn, tasks: Sequence[Task], site_tasks: Sequence[Task]
) -> Iterator[str]:
    """Say how the student's link differed. The table gives each marked task a number."""
    own = set(hand_in["homework"]["tasks"])
    missing = [str(number) for number, task in enumerate(tasks, 1) if task["id"] not in own]
    not_marked = own - {task["id"] for task in tasks}
    extra = [f"“{task['title']}”" for task in site_tasks if task["id"] in not_marked]
    if missing:
        noun = "task" if len(missing) == 1 else "tasks"
        yield f"Their version of the link did not have {noun} {', '.join(missing)}."
    if extra:
        more = f", and {len(extra) - 1} more" if len(extra) > 1 else ""
        yield f"Their version of the link also had {extra[0]}{more}. That is not counted."


def _notes_on_copied_code(hand_in: HandIn, tasks: Sequence[Task]) -> Iterator[str]:
    for submission in _submissions(hand_in, tasks):
        exercise = submission["task"]["key"]["exercise"]
        if submission["source"].split() == exercise["solution"].split():
            yield f"Their code for {exercise['function']}() is the site's own solution."

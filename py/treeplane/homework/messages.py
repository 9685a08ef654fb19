"""What the homework pages and Python send each other. The build writes the TypeScript types."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from treeplane.runner.messages import Exercise, GivenFile

# Tasks. site/catalogue.py lists them in assets/tasks.json. A task's `key` holds all that is needed
# to mark it, so that marking never has to trust a hand-in for that.


class TaskBase(TypedDict):
    id: str
    title: str
    page: str
    pageTitle: str
    section: str  # the title of the menu's section that holds the page, or empty


class ChallengeKey(TypedDict):
    lab: str
    own: Any  # a teacher's own table and challenges, or None
    opening: Mapping[str, str]  # the settings with which the lab opens on its page
    challenge: str
    solution: Mapping[str, str] | None  # found by the build, if `own` is set


class ChallengeTask(TaskBase):
    kind: Literal["challenge"]
    key: ChallengeKey


class QuestionTaskKey(TypedDict):
    outcomes: Sequence[Mapping[str, Any]]  # the fields of each `Outcome`
    unit: str


class QuestionTask(TaskBase):
    kind: Literal["question"]
    key: QuestionTaskKey


class PracticeKey(TypedDict):
    kind: str
    accepts: Sequence[str]  # the kinds whose problems count: this one, and its variants


class PracticeTask(TaskBase):
    kind: Literal["practice"]
    key: PracticeKey


class ExerciseKey(TypedDict):
    exercise: Exercise
    files: Sequence[GivenFile]


class ExerciseTask(TaskBase):
    kind: Literal["exercise"]
    key: ExerciseKey


Task: TypeAlias = ChallengeTask | QuestionTask | PracticeTask | ExerciseTask


class Solution(TypedDict):
    """One task's entry in the teacher's key."""

    answer: str
    why: str
    settings: NotRequired[Mapping[str, str]]  # for a link to the lab with its challenge solved


# The file that a student hands in.


class Homework(TypedDict):
    title: str
    tasks: Sequence[str]  # their ids


class Answer(TypedDict):
    first: str
    final: str


class HandIn(TypedDict):
    student: str
    student_id: str  # a student number or an email, or "" if the student gave none
    saved: str  # in ISO 8601, by the student's own clock
    homework: Homework
    seed: int  # chooses this student's practice problems
    answers: Mapping[str, Answer]  # by the id of a question, or of a practice problem's part
    settings: Mapping[str, Mapping[str, str]]  # by the id of the challenge that they solve
    code: Mapping[str, str]  # by the id of an exercise


# Checking one student's code, in the sandbox.


class Submission(TypedDict):
    task: ExerciseTask
    source: str


class CodeRequest(TypedDict):
    submissions: Sequence[Submission]
    libraries: Sequence[str]  # the import names of the real libraries that the site serves


class Verdict(TypedDict):
    """What Check said about one submission."""

    task: str
    passed: bool
    remark: str
    mistake: str  # has the same words for all students who made the same mistake
    interrupted: bool  # the code ran out of time or crashed
    unchecked: NotRequired[bool]  # the code was not run, because its libraries did not load


# Marking a class.


class StudentCode(TypedDict):
    file: str
    submissions: Sequence[Submission]


class StudentVerdicts(TypedDict):
    file: str
    verdicts: Sequence[Verdict]


class Failure(TypedDict):
    """An answer that crashed Python, or took too long, in an earlier call."""

    file: str
    task: str
    reason: str


class MarkingRequest(TypedDict):
    tasks: Sequence[Task]  # all the tasks of the site
    homework: Homework | None  # None chooses the homework that most files answer
    verdicts: Sequence[StudentVerdicts] | None  # None until the students' code has been run
    failures: Sequence[Failure]


class CodeToCheck(TypedDict):
    """The reply when code must be run in the sandbox before the class can be marked."""

    kind: Literal["code"]
    students: Sequence[StudentCode]


class Progress(TypedDict):
    """Emitted before each answer is marked, so that the page knows which one failed to finish."""

    file: str
    task: str
    done: int  # the number of students who have been marked
    total: int


# Which of a student's tries at a question is counted.
Counting: TypeAlias = Literal["final", "first"]


class Mark(TypedDict):
    final: float  # from 0 to 1
    first: float  # the mark if only first tries count
    work: str  # what the student gave, which is empty if they gave nothing
    remark: str
    mistakes: Sequence[str]  # each has the same words for all students who made it
    unchecked: NotRequired[bool]  # the site failed to check the work, which may be right


class Row(TypedDict):
    """One file. If it is not marked, it has no student and no marks, and its notes say why."""

    file: str
    student: str | None
    id: str  # from the file's name, or else as the student typed it, or else ""
    saved: str
    notes: Sequence[str]
    marks: Sequence[Mark]  # one for each task


class Scores(TypedDict):
    """The marks as text, for one way of counting."""

    rows: Sequence[Sequence[str] | None]  # each row's marks and then its total
    means: Sequence[str]
    csv: str


class OtherHomework(TypedDict):
    homework: Homework
    files: int
    isVersion: bool  # whether it is a version of the homework that is marked


Platform: TypeAlias = Literal["Canvas", "Moodle", "Blackboard"]


class Match(TypedDict):
    """A marked file, and the id under which its mark goes to the gradebook."""

    file: str
    id: str
    label: str  # helps a person to recognise the row


class Unmatched(TypedDict):
    student: str
    reason: str


class Roster(TypedDict):
    platform: Platform | None  # None if the ids are those that the students typed
    matches: Sequence[Match]
    unmatched: Sequence[Unmatched]


class FilesRefused(TypedDict):
    """The reply when the files are too many or too large."""

    kind: Literal["refused"]
    reason: str


class Report(TypedDict):
    """The reply when the class has been marked."""

    kind: Literal["report"]
    homework: Homework | None  # None if none was asked for, and no file is a hand-in
    others: Sequence[OtherHomework]  # the other homeworks that some files answer
    tasks: Sequence[Task]
    rows: Sequence[Row]
    scores: Mapping[Counting, Scores]
    mistakes: Sequence[Sequence[tuple[str, int]]]  # for each task, with the number of students
    roster: Roster


# Saving the marks for a learning platform.


class GradebookRequest(TypedDict):
    platform: Platform
    roster: Roster
    rows: Sequence[Row]
    counting: Counting
    column: str  # the homework's name in the gradebook
    out_of: float  # the points for full marks


class Gradebook(TypedDict):
    csv: str
    message: str  # says what the file holds, and where to import it

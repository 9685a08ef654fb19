"""Decides which of a class's files are marked. No file can replace another student's file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from treeplane.homework.hand_in import LONGEST_NAME, Unreadable, read
from treeplane.homework.messages import HandIn, Homework, OtherHomework
from treeplane.homework.platforms import Owner
from treeplane.homework.tasks import is_version_of


@dataclass
class Student:
    """A file that is marked."""

    file: str
    hand_in: HandIn
    owner: Owner | None  # if a learning platform named the file
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The student's name, in a form that ignores capital letters."""
        return self.hand_in["student"].casefold()

    @property
    def seed(self) -> int:
        """A number drawn in the student's browser. It tells apart students who share a name."""
        return self.hand_in["seed"]

    @property
    def homework(self) -> Homework:
        return self.hand_in["homework"]

    @property
    def typed_id(self) -> str:
        return self.hand_in["student_id"]

    @property
    def account(self) -> str:
        """The id in the file's name, or "" if it has none."""
        return self.owner.id if self.owner else ""

    @property
    def identities(self) -> list[Hashable]:
        """Two files are one student's if they have one of these in common.

        An account alone is not enough, because a name such as "hw_1_2_ada" only looks like one.
        """
        if self.account:
            return [(self.account, self.name), (self.account, self.seed)]
        return [("", self.name, self.seed)]


class ClassList(NamedTuple):
    homework: Homework | None  # None if none was asked for, and no file is a hand-in
    others: list[OtherHomework]
    students: list[Student]  # in order of name
    rejected: dict[str, str]  # for each file that is not marked, the reason


def class_list(
    files: Mapping[str, bytes], owners: Mapping[str, Owner], homework: Homework | None
) -> ClassList:
    """Choose each student's latest file for `homework`, or for the one that most files answer."""
    readable, rejected = [], {}
    for file, content in sorted(files.items()):
        try:
            readable.append(Student(file, read(content), owners.get(file)))
        except Unreadable as reason:
            rejected[file] = str(reason)

    found = _homeworks(readable)
    if not homework:
        if not found:
            return ClassList(None, [], [], rejected)
        homework = found[0][0]

    students = []
    latest: dict[Hashable, Student] = {}
    for student in sorted(readable, key=_recency, reverse=True):
        if not is_version_of(student.homework, homework):
            title = student.homework["title"][:LONGEST_NAME]
            rejected[student.file] = f"It answers another homework: “{title}”."
        elif kept := next((latest[key] for key in student.identities if key in latest), None):
            relation = "a copy of" if kept.hand_in == student.hand_in else "older than"
            rejected[student.file] = f"It is {relation} {kept.file}, which is marked."
        else:
            students.append(student)
            latest |= dict.fromkeys(student.identities, student)
    for student in students:
        if student.owner and student.owner.is_late:
            student.notes.append("It was sent late.")
    _note_shared(students, lambda student: student.name, "has the same name")
    _note_shared(students, lambda student: student.seed, "began in the same browser")
    return ClassList(
        homework,
        others=[
            OtherHomework(homework=other, files=count, isVersion=is_version_of(other, homework))
            for other, count in found
            if other != homework
        ],
        students=sorted(students, key=lambda student: (student.name, student.file)),
        rejected=dict(sorted(rejected.items())),
    )


def _homeworks(files: list[Student]) -> list[tuple[Homework, int]]:
    """Count the files for each version of each homework. The commonest, then longest, is first."""
    counts = Counter((each.homework["title"], tuple(each.homework["tasks"])) for each in files)
    found = [
        (Homework(title=title, tasks=list(tasks)), count)
        for (title, tasks), count in counts.items()
    ]
    return sorted(found, key=lambda each: (-each[1], -len(each[0]["tasks"])))


def _recency(student: Student) -> tuple[str, str, int]:
    """Order files by time. Of two copies, prefer the one without "(1)" added to its name."""
    sent = student.owner.time if student.owner else ""
    return sent, student.hand_in["saved"], -len(student.file)


def _note_shared(students: list[Student], key: Callable[[Student], Hashable], words: str) -> None:
    """Add a note to each student who has the same `key` as another. It names the other's file."""
    groups = defaultdict(list)
    for student in students:
        groups[key(student)].append(student)
    for student in students:
        other = next((each for each in groups[key(student)] if each is not student), None)
        if other:
            student.notes.append(f"{other.file} {words}.")

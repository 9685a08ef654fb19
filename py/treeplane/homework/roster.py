"""Decides under which id each student's mark goes to the gradebook. A name is never used."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from treeplane.homework.class_list import Student
from treeplane.homework.messages import Match, Roster, Row, Unmatched
from treeplane.homework.platforms import Download

# A number, a username or an email. It cannot start a formula, or be read as a heading.
TYPED_ID = re.compile(r"\w[\w.@+'/-]*")


def roster(students: Sequence[Student], download: Download) -> Roster:
    """Use the platform's ids if its accounts number at least half of the students.

    With fewer, the files may only look like a platform's, so the ids that students typed are used.
    The two kinds are never mixed, because one student could then get two marks.
    """
    accounts = {each.account or each.file for each in students if each.owner}
    if download.platform and 2 * len(accounts) >= len(students):
        return _by_platform(students, download)
    return _by_typed_id(students)


def without_unchecked(matched: Roster, rows: Sequence[Row]) -> Roster:
    """Leave out each student who has work that could not be checked. Their total may be too low."""
    by_file = {row["file"]: row for row in rows}
    matches, unmatched = [], list(matched["unmatched"])
    for match in matched["matches"]:
        row = by_file[match["file"]]
        if any(mark.get("unchecked") for mark in row["marks"]):
            reason = "A task could not be checked, so their total may be too low."
            unmatched.append(Unmatched(student=row["student"] or match["label"], reason=reason))
        else:
            matches.append(match)
    return Roster(platform=matched["platform"], matches=matches, unmatched=unmatched)


def _by_platform(students: Sequence[Student], download: Download) -> Roster:
    uses = Counter(each.account for each in students)
    matches, unmatched = [], []
    for student in students:
        owner = student.owner
        if not owner:
            reason = f"The file's name has no id from {download.platform}."
            unmatched.append(_unmatched(student, reason))
        elif not owner.id:
            reason = "It is not certain which part of the file's name is a username."
            unmatched.append(_unmatched(student, reason))
        elif uses[owner.id] > 1:
            reason = f"The account “{owner.name or owner.id}” sent the work of several people."
            unmatched.append(_unmatched(student, reason))
        else:
            matches.append(Match(file=student.file, id=owner.id, label=owner.name))
    unmatched += _without_hand_in(download, set(uses))
    return Roster(platform=download.platform, matches=matches, unmatched=unmatched)


def _without_hand_in(download: Download, marked: set[str]) -> Iterator[Unmatched]:
    names = {owner.id: owner.name for _, owner in sorted(download.owners.items())}
    for id, name in names.items():
        if id and id not in marked:
            yield Unmatched(student=name or id, reason="None of their files could be marked.")


def _by_typed_id(students: Sequence[Student]) -> Roster:
    uses = Counter(each.typed_id.casefold() for each in students)
    matches, unmatched = [], []
    for student in students:
        id = student.typed_id
        if not id:
            unmatched.append(_unmatched(student, "They gave no student number or email."))
        elif not TYPED_ID.fullmatch(id):
            unmatched.append(_unmatched(student, f"“{id}” is not a student number or an email."))
        elif uses[id.casefold()] > 1:
            unmatched.append(_unmatched(student, f"Another file also gives “{id}”."))
        else:
            matches.append(Match(file=student.file, id=id, label=id))
    return Roster(platform=None, matches=matches, unmatched=unmatched)


def _unmatched(student: Student, reason: str) -> Unmatched:
    return Unmatched(student=student.hand_in["student"], reason=reason)

import csv
import json

import pytest

from tests import sites
from tests.homework.handing_in import EXERCISE, QUESTION, SAMPLE, hand_in
from treeplane.homework import marking
from treeplane.homework.answers import mark_answer
from treeplane.homework.code import check_student
from treeplane.homework.key import key
from treeplane.host import Host
from treeplane.practice import KINDS, problem

CHALLENGE = "grow-a-tree/memorise"
RIGHT = "def double(x):\n    return x + x"
PICTURES = """
```question id="pictures"
Which tree is deeper?
--- right ![](deep.png)
Yes.
--- wrong ![](shallow.png)
No.
```
"""
PERCENTAGE = """
```question id="share" unit="%"
What share is one row in four?
--- answer 1 / 4
Yes.
--- wrong
No.
```
"""


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    pages = {"index.md": sites.LAB + QUESTION + EXERCISE, "more.md": "```practice\n```"}
    pages |= {"pictures.md": PICTURES + PERCENTAGE, "deep.png": "", "shallow.png": ""}
    site = sites.build(tmp_path_factory.mktemp("course"), pages)
    return {task["id"]: task for task in json.loads((site / "assets/tasks.json").read_bytes())}


def verdicts_on(submissions, libraries=(), files=None):
    """All that one run in the sandbox emits."""
    emitted = []
    request = {"submissions": submissions, "libraries": libraries}
    check_student(request, Host(emitted.append, files=files or {}))
    return emitted


def checked(task, *sources, **options):
    return verdicts_on([{"task": task, "source": source} for source in sources], **options)


def report_on(tasks, files, failures=(), emit=lambda progress: None):
    """What the page does, in one Python."""
    request = {"tasks": [*tasks.values()], "homework": None, "verdicts": None, "failures": failures}
    reply = marking.mark_class(request, Host(emit, files=files))
    if reply["kind"] == "report":
        return reply
    request["verdicts"] = [
        {"file": student["file"], "verdicts": verdicts_on(student["submissions"])}
        for student in reply["students"]
    ]
    return marking.mark_class(request, Host(emit, files=files))


def marked(tasks, files, counting="final", **options):
    """The lines of the gradebook by file, and the whole report."""
    report = report_on(tasks, files, **options)
    text = report["scores"][counting]["csv"].removeprefix("\ufeff")
    return {line["File"]: line for line in csv.DictReader(text.splitlines(keepends=True))}, report


def test_the_sample_of_version_1_is_marked_whole(tasks):
    files = {"a.json": SAMPLE.read_bytes()}
    final, first = (marked(tasks, files, each)[0]["a.json"] for each in ("final", "first"))
    assert list(final.values())[:7] == ["Student A", "1", "1", "1", "0", "3", "4"]
    assert (first["question/half"], first["Total"]) == ("0", "2")


@pytest.mark.parametrize(
    "settings", [{}, {"noise": "0", "depth": "12"}, {"noise": "10", "depth": "<b>"}, {"x": "1"}]
)
def test_a_challenge_earns_nothing_unless_its_settings_solve_it(tasks, settings):
    file = hand_in("A", settings={CHALLENGE: settings}, progress=[CHALLENGE])
    assert marked(tasks, {"a": file})[0]["a"][CHALLENGE] == "0"


@pytest.mark.parametrize("kind", KINDS)
def test_practice_is_marked_on_the_problem_that_was_answered(tasks, kind):
    parts = problem(kind, 77).questions
    texts = {it.id: it.answer.text or str(sum(it.answer.span) / 2) for it in parts}
    answers = {id: {"first": text, "final": text} for id, text in texts.items()}
    task = tasks[f"practice/{kind}"]

    def score(seed, given):
        return mark_answer(task, {"seed": seed, "answers": given})["final"]

    assert (score(77, answers), score(78, answers), score(78, {})) == (1, 1, 0)
    assert score(77, dict([*answers.items()][:1])) == 1 / len(parts)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "cut short"),
        (SAMPLE.read_bytes()[:200], "cut short"),
        (b"%PDF-1.7 \xe2\xe3", "not a hand-in"),
        (b"[" * 100_000, "not a hand-in"),
        (b"[]", "not a hand-in"),
        (b"PK\x03\x04", "unzip"),
        (b" " * 1_000_001, "over 1 MB"),
        (b'{"format": "treeplane-progress", "version": 1}', "progress file"),
        (hand_in("B", version=2), "newer version"),
        (hand_in(" "), "no student's name"),
        (hand_in("B", seed=float("nan")), "damaged"),
        (hand_in("B", seed=10**400), "damaged"),
        (hand_in("B", code={"exercise/double": 1}), "damaged"),
        (hand_in("B", answers={"question/half": {"first": "1"}}), "damaged"),
        (hand_in("B", homework={"title": "Week 2", "tasks": []}), "another homework"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_marked_costs_only_its_own_row(tasks, content, why):
    lines, _ = marked(tasks, {"a": hand_in("A"), "b": content})
    assert lines["a"]["Total"] == "3"
    assert why in lines["b"]["Notes"]
    assert lines["b"]["Student"] == lines["b"]["Total"] == ""


def test_a_students_latest_file_counts_but_a_namesake_cannot_replace_it(tasks):
    files = {
        "a": hand_in("A"),
        "a (1)": hand_in("A").decode().encode("utf-8-sig"),
        "early": hand_in("A", saved="2027-01-01T00:00:00.000Z", settings={}),
        "namesake": hand_in("a", saved="2030", settings={}),
        "renamed": hand_in("B", seed=65),
    }
    lines, _ = marked(tasks, files)
    assert [lines[name]["Total"] for name in files] == ["3", "", "", "2", "3"]
    said = ["same name", "a copy of a", "older than a", "same name", "same browser"]
    assert all(words in lines[name]["Notes"] for name, words in zip(files, said, strict=True))


def test_files_from_a_link_that_was_corrected_are_marked_together(tasks):
    whole = json.loads(SAMPLE.read_bytes())["homework"]
    shorter = whole | {"tasks": whole["tasks"][:2]}
    files = {name: hand_in(name, homework=shorter, code={}, saved="2020") for name in "AC"}
    lines, report = marked(tasks, files | {"B": hand_in("B"), "C again": hand_in("C")})
    assert report["homework"] == whole
    assert report["others"] == [{"homework": shorter, "files": 2, "isVersion": True}]
    assert [lines[name]["Total"] for name in ("A", "C", "C again")] == ["2", "", "3"]
    assert "did not have tasks 3, 4." in lines["A"]["Notes"]


def test_the_page_is_told_that_a_homework_is_a_version_exactly_if_its_files_are_marked(tasks):
    whole = json.loads(SAMPLE.read_bytes())["homework"]
    capitals = {"title": whole["title"].upper(), "tasks": whole["tasks"][:2]}
    same_title = whole | {"tasks": ["question/another"]}
    homeworks = {"A": whole, "B": capitals, "C": same_title}
    lines, report = marked(tasks, {name: hand_in(name, homework=homeworks[name]) for name in "ABC"})
    assert [other["isVersion"] for other in report["others"]] == [True, False]
    assert [bool(lines[name]["Total"]) for name in "BC"] == [True, False]


def test_one_file_with_an_extra_task_does_not_lower_the_marks_of_the_class(tasks):
    whole = json.loads(SAMPLE.read_bytes())["homework"]
    shorter = whole | {"tasks": whole["tasks"][:2]}
    files = {name: hand_in(name, homework=shorter, code={}) for name in "AB"}
    lines, report = marked(tasks, files | {"C": hand_in("C")})
    assert report["homework"] == shorter
    assert report["others"] == [{"homework": whole, "files": 1, "isVersion": True}]
    assert {(line["Total"], line["Out of"]) for line in lines.values()} == {("2", "2")}
    assert "also had “Write double()”" in lines["C"]["Notes"]


def test_a_students_text_stays_text_in_the_gradebook(tasks):
    lines, _ = marked(tasks, {"@a": hand_in('=1+1;+B2,"x"', saved="-A1")})
    assert (lines["'@a"]["Student"], lines["'@a"]["Saved"]) == ("'=1+1;'+B2,\"x\"", "'-A1")


def test_one_mistake_counts_once_however_it_is_typed(tasks):
    typed = ["1", "1.00", "100%", "1/4", "0,25", "0.5"]
    files = {
        text: hand_in(text, answers={"question/half": {"first": text, "final": text}})
        for text in typed
    }
    _, result = marked(tasks, files)
    assert result["mistakes"][1] == [("1", 3), ("0.25", 2)]


def test_one_wrong_percentage_counts_once_with_or_without_its_sign(tasks):
    homework = {"title": "Shares", "tasks": ["question/share"]}
    files = {
        text: hand_in(
            text, homework=homework, answers={"question/share": {"first": text, "final": text}}
        )
        for text in ["40", "40%", "2/5"]
    }
    assert report_on(tasks, files)["mistakes"] == [[("40%", 3)]]


def test_code_is_run_again_and_a_copied_solution_is_pointed_out(tasks):
    task = tasks["exercise/double"]
    [wrong] = checked(task, "def double(x):\n    print('Passed.')\n    return x * x")
    assert not wrong["passed"]
    assert "x: 1\nExpected: 2\nTheirs: 1" in wrong["remark"]
    assert checked(task, RIGHT)[0]["remark"].startswith("Their `double` gave a right answer")
    assert "SyntaxError" in checked(task, "def double(x)")[0]["mistake"]
    copied = hand_in("A", code={task["id"]: task["key"]["exercise"]["solution"]})
    assert "the site's own solution" in marked(tasks, {"a": copied})[0]["a"]["Notes"]


def test_a_class_with_no_code_is_marked_in_one_call(tasks):
    request = {"tasks": [*tasks.values()], "homework": None, "verdicts": None, "failures": []}
    report = marking.mark_class(request, Host(files={"a": hand_in("A", code={})}))
    assert report["scores"]["final"]["rows"] == [["1", "1", "0", "0", "2"]]


def test_a_folder_with_no_hand_in_gets_a_report(tasks):
    report = report_on(tasks, {"notes.txt": b"Week 1"})
    assert (report["homework"], report["scores"]["final"]["rows"]) == (None, [None])


def test_an_answer_that_hung_is_not_tried_again_and_costs_only_its_own_mark(tasks):
    started = []
    failures = [{"file": "a", "task": CHALLENGE, "reason": "Stopped after 60 seconds."}]
    files = {"a": hand_in("A"), "b": hand_in("B")}
    lines, report = marked(tasks, files, failures=failures, emit=started.append)
    assert (lines["a"][CHALLENGE], lines["a"]["Total"], lines["b"]["Total"]) == ("0", "2", "3")
    assert "could not be checked. Stopped" in report["rows"][0]["marks"][0]["remark"]
    assert "Task 1 could not be checked" in lines["a"]["Notes"]
    assert "could not be checked" not in lines["b"]["Notes"]
    assert [each["file"] for each in started if each["task"] == CHALLENGE] == ["b"]


def test_code_whose_libraries_did_not_load_is_unchecked_and_is_not_a_mistake(tasks):
    [verdict] = checked(tasks["exercise/double"], "1 / 0")
    verdicts = [
        {"file": "a", "verdicts": [verdict | {"unchecked": True, "remark": "No libraries."}]},
        # An error's text is the student's own choice.
        {"file": "b", "verdicts": [verdict | {"remark": "This could not be checked."}]},
    ]
    request = {"tasks": [*tasks.values()], "homework": None, "verdicts": verdicts, "failures": []}
    files = {name: hand_in(name, student_id=name) for name in "ab"}
    report = marking.mark_class(request, Host(files=files))
    a, b = report["rows"]
    assert (a["notes"], b["notes"]) == (["Task 3 could not be checked, and counts as 0."], [])
    assert a["marks"][2]["work"] == RIGHT
    assert [count for _, count in report["mistakes"][2]] == [1]
    assert [match["id"] for match in report["roster"]["matches"]] == ["b"]


def fail_on_challenges(monkeypatch, error):
    def mark(task, hand_in):
        if task["kind"] == "challenge":
            raise error
        return mark_answer(task, hand_in)

    monkeypatch.setattr(marking, "mark_answer", mark)


def test_settings_that_break_a_lab_cost_only_their_own_mark(tasks, monkeypatch):
    fail_on_challenges(monkeypatch, ValueError("no rows"))
    lines, report = marked(tasks, {"a": hand_in("A")})
    assert lines["a"]["Total"] == "2"
    assert "ValueError: no rows" in report["rows"][0]["marks"][0]["remark"]


def test_a_failed_download_stops_the_marking_and_gives_no_student_a_zero(tasks, monkeypatch):
    fail_on_challenges(monkeypatch, ImportError("jinja2 could not be downloaded."))
    with pytest.raises(ImportError):
        report_on(tasks, {"a": hand_in("A")})


def test_a_question_whose_choices_are_pictures_is_marked(tasks):
    answer = {"first": "![](shallow.png)", "final": "![](deep.png)"}
    homework = {"title": "Pictures", "tasks": ["question/pictures"]}
    file = hand_in("A", homework=homework, answers={"question/pictures": answer})
    lines, report = marked(tasks, {"a": file})
    assert lines["a"]["Total"] == "1"
    assert report["mistakes"] == [[("![](shallow.png)", 1)]]
    assert key(tasks["question/pictures"], Host())["answer"] == "![](deep.png)"


def test_one_run_checks_every_exercise_until_code_spoils_its_python(tasks):
    spoiling = f"import math\nmath.pi = math.pi\n{RIGHT}"
    verdicts = checked(tasks["exercise/double"], RIGHT, "1 / 0", spoiling, RIGHT)
    assert [each["passed"] for each in verdicts] == [True, False, True]


def test_a_library_is_asked_for_only_before_any_verdict(tasks):
    task, needing = tasks["exercise/double"], f"import absent_library\n{RIGHT}"
    [verdict] = checked(task, RIGHT, needing, libraries=["absent_library"])
    assert verdict["passed"]
    first, *_ = checked(task, needing, RIGHT, libraries=["absent_library"])
    assert first == {"kind": "needs", "imports": ["absent_library"]}


def test_each_exercise_gets_its_own_files(tasks):
    def reading(path):
        task = tasks["exercise/double"]
        given = {"name": "factor.txt", "size": 1, "path": path}
        source = "FACTOR = int(open('factor.txt').read())\ndef double(x):\n    return FACTOR * x"
        return {"task": task | {"key": task["key"] | {"files": [given]}}, "source": source}

    verdicts = verdicts_on([reading("two"), reading("three")], files={"two": b"2", "three": b"3"})
    assert [each["passed"] for each in verdicts] == [True, False]


def test_the_key_is_worked_out_from_the_tasks(tasks):
    answers = {id: key(task, Host())["answer"] for id, task in tasks.items()}
    assert answers["question/half"] == "0.5"
    assert "2 * x" in answers["exercise/double"]
    assert problem("gain", 1).questions[-1].answer.label in answers["practice/gain"]
    assert "Maximum depth: " in answers["grow-a-tree/xor"]

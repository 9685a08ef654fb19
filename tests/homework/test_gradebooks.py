"""From a learning platform's zip file to the CSV that it imports.

The expected files follow Canvas's lib/gradebook_importer.rb, Moodle's
mod/assign/feedback/offline/importgradeslib.php and grade/import/csv, and Blackboard's help on
working offline with grades.
"""

import json
import tracemalloc
from unicodedata import normalize
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest

from tests import sites
from tests.homework.downloads import EARLY, LATE, downloads, receipt, zipped
from tests.homework.handing_in import QUESTION, hand_in
from treeplane.homework import archives
from treeplane.homework.gradebooks import gradebook
from treeplane.homework.marking import mark_class
from treeplane.homework.platforms import identify
from treeplane.host import Host

HOMEWORK = {"title": "Week 1", "tasks": ["grow-a-tree/memorise", "question/half"]}
DOWNLOADS = downloads(homework=HOMEWORK)
CANVAS_HEADINGS = ["Student,ID,SIS User ID,SIS Login ID,Section,Week 1", "Points Possible,,,,,10"]
BLACKBOARD_HEADINGS = '"Last Name","First Name","Username","Week 1"'


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    site = sites.build(tmp_path_factory.mktemp("course"), {"index.md": sites.LAB + QUESTION})
    tasks = json.loads((site / "assets/tasks.json").read_bytes())
    request = {"tasks": tasks, "homework": None, "verdicts": None, "failures": []}
    return lambda files, **changes: mark_class(request | changes, Host(files=files))


def work(student, **changes):
    return hand_in(student, homework=HOMEWORK, **changes)


def saved(report, platform, **changes):
    request = {"platform": platform, "counting": "final", "column": "Week 1", "out_of": 10}
    return gradebook(report | request | changes, Host())


def lines(report, platform, **changes):
    return saved(report, platform, **changes)["csv"].removeprefix("\ufeff").splitlines()


def unmatched(report):
    return [each["student"] for each in report["roster"]["unmatched"]]


def ids_in(*names):
    owners = identify(dict.fromkeys(names, b"")).owners
    return [owners[name].id if name in owners else None for name in names]


@pytest.mark.parametrize(
    ("platform", "cy", "expected"),
    [
        ("Canvas", "youngcy", [*CANVAS_HEADINGS, "lovelaceada,101,,,,10", "ñzoë,102,,,,5"]),
        (
            "Moodle",
            "Cy Young",
            [
                "Identifier,Full name,Grade,Last modified (grade)",
                "Participant 101,Ada Lovelace,10,-",
                "Participant 102,Zoë Ñ,5,-",
            ],
        ),
        (
            "Blackboard",
            "cy",
            [BLACKBOARD_HEADINGS, '"","","a_lovelace","10"', '"","","zoe@x.edu","5"'],
        ),
    ],
)
def test_a_platforms_zip_gives_its_csv_and_lists_who_is_not_in_it(mark, platform, cy, expected):
    report = mark({"submissions.ZIP": DOWNLOADS[platform]})
    assert report["roster"]["platform"] == platform
    assert lines(report, platform) == expected
    assert unmatched(report) == ["Di", cy]
    assert [row["student"] for row in report["rows"]] == ["Ada", "Di", "Zoë Ñ", None, None]
    assert report["rows"][2]["notes"] == (["It was sent late."] if platform == "Canvas" else [])


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_the_unzipped_folder_gives_the_same_csv(mark, platform, tmp_path):
    (tmp_path / "class.zip").write_bytes(DOWNLOADS[platform])
    with ZipFile(tmp_path / "class.zip") as archive:
        files = {f"class/{name}": archive.read(name) for name in archive.namelist()}
    assert lines(mark(files), platform) == lines(mark({"a.zip": DOWNLOADS[platform]}), platform)


def test_first_tries_are_scaled_and_rounded(mark):
    report = mark({"a_1_2_a.json": work("A")})
    assert lines(report, "Canvas", counting="first", out_of=1 / 3)[1:] == [
        "Points Possible,,,,,0.33",
        "a,1,,,,0.17",
    ]


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("lovelace--ada_late_7_8_a.json", "7"),
        ("王小明_7_8_a.json", "7"),
        ("ada_7_8_bo_1_2_a.json", "7"),
        ("ada_7_text.html", "7"),
        ("anon_12345_8_9_a.json", None),
        ("LATE_anon_ab3de_8_9_a.json", None),
        ("Ada_2027_1_a.json", None),
        ("ada_2027_01_04.json", None),
        ("gradebook_2027_1_a/Ada.json", None),
        ("Participant_7_assignsubmission_file/a.json", "7"),
        ("Ada_7_assignsubmission_file/Bo_1_assignsubmission_file/a.json", "7"),
        ("Default group_assignsubmission_file/a.json", None),
        (f"Week 1_ada_poging_{EARLY}_a.json", "ada"),
        (f"Week 1_ada_attempt_{EARLY}_Week 1_bo_attempt_{LATE}_a.json", "ada"),
        (f"hw_1_2345_attempt_{EARLY}_a.json", ""),
        (f"Week 1_Group 2_attempt_{EARLY}_a.json", ""),
    ],
)
def test_an_id_comes_from_the_platforms_part_of_a_name_or_not_at_all(name, id):
    assert ids_in(name) == [id]


def test_without_receipts_a_username_is_read_only_if_its_start_is_certain(mark):
    names = [f"hw_{user}_attempt_{EARLY}_a.json" for user in ("s_1", "s_2", "ada")]
    assert ids_in(*names) == ["s_1", "s_2", "ada"]

    # These could be "s_1" and "s_2" in "hw", or "1" and "2" in "hw_s".
    report = mark({names[0]: work("A"), names[1]: work("B")})
    assert (report["roster"]["platform"], report["roster"]["matches"]) == ("Blackboard", [])
    assert unmatched(report) == ["A", "B"]


@pytest.mark.parametrize("pattern", ["{}_2026_12_04.json", "hw_1_2_{}.json"])
def test_names_that_only_look_like_canvass_lose_no_student(mark, pattern):
    files = {pattern.format(name): work(name, student_id=f"{name}1") for name in "abc"}
    report = mark(files)
    assert [row["student"] for row in report["rows"]] == list("abc")
    assert [match["id"] for match in report["roster"]["matches"]] == ["a1", "b1", "c1"]


def test_one_name_that_looks_like_canvass_gives_no_id(mark):
    report = mark({"a_2026_12_04.json": work("A"), "B.json": work("B"), "C.json": work("C")})
    assert (report["roster"]["platform"], report["roster"]["matches"]) == (None, [])


def test_an_account_that_sent_two_peoples_work_is_not_matched(mark):
    files = {"a_1_2_a.json": work("A"), "a_1_3_b.json": work("B"), "c_4_5_c.json": work("C")}
    report = mark(files)
    assert lines(report, "Canvas")[2:] == ["c,4,,,,10"]
    assert unmatched(report) == ["A", "B"]


def test_a_homework_with_no_task_of_this_site_gives_nobody_a_zero(mark):
    report = mark({"a_1_2_a.json": hand_in("A", homework={"title": "W", "tasks": ["gone/task"]})})
    assert lines(report, "Canvas")[2:] == []


def test_a_student_with_a_task_that_could_not_be_checked_is_listed_and_gets_no_total(mark):
    failure = {"file": "a_1_2_a.json", "task": "question/half", "reason": "No memory"}
    report = mark({"a_1_2_a.json": work("A"), "b_3_4_b.json": work("B")}, failures=[failure])
    assert lines(report, "Canvas")[2:] == ["b,3,,,,10"]
    assert unmatched(report) == ["A"]
    assert report["rows"][0]["id"] == "1"


def test_a_student_cannot_pass_a_file_off_as_another_students(mark):
    assert ids_in("a_1_2_a.json", "b_3_4_A_1_assignsubmission_file_a.json") == ["1", "3"]

    inner = zipped({"a_1_9_a.json": work("A", saved="2099", settings={})})
    files = {"a_1_2_a.json": work("A"), "b_3_4_b.zip": inner}
    for chosen in (files, {"class.zip": zipped(files)}):
        assert lines(mark(chosen), "Canvas")[2:] == ["a,1,,,,10"]

    claims = {f"W_{user}_attempt_{EARLY}.txt": receipt(user, "x.json").encode() for user in "ab"}
    assert "x.json" not in identify(claims | {"x.json": b""}).owners


def test_one_account_gets_one_mark_and_two_accounts_with_one_file_get_a_note(mark):
    report = mark(
        {
            f"W_a_attempt_{EARLY}_1.json": work("A", seed=1, saved="2099", settings={}),
            f"W_a_attempt_{EARLY}_2.json": work("Ada", seed=2, settings={}),
            f"W_a_attempt_{LATE}_3.json": work("Ada", seed=1),
            f"W_b_attempt_{EARLY}_4.json": work("Ada", seed=1),
        }
    )
    assert lines(report, "Blackboard")[1:] == ['"","","a","10"', '"","","b","10"']
    assert "same browser" in report["rows"][0]["notes"][-1]


def test_typed_ids_are_used_unless_they_are_missing_shared_or_not_ids(mark):
    ids = {"A": "007", "B": "8", "C": "c@x.edu", "D": "", "E": "e9", "F": "E9", "G": "=1+1"}
    ids |= {"H": "Points Possible"}
    files = {name: work(name, student_id=id) for name, id in ids.items()}
    files["a_1_2_x.json"] = files.pop("A")  # One name that looks like Canvas's changes nothing.
    report = mark(files)
    assert unmatched(report) == list("DEFGH")
    assert lines(report, "Canvas") == [
        *CANVAS_HEADINGS,
        "007,,007,,,10",
        "8,,8,,,10",
        "c@x.edu,,,c@x.edu,,10",
    ]
    assert lines(report, "Blackboard")[:2] == [BLACKBOARD_HEADINGS, '"","","007","10"']
    assert lines(report, "Moodle") == ["ID number,Week 1", "007,10", "8,10"]
    assert "by hand: “c@x.edu”" in saved(report, "Moodle")["message"]
    assert lines(mark({"C": files["C"]}), "Moodle") == ["Email address,Week 1", "c@x.edu,10"]
    assert [row["id"] for row in report["rows"]] == list(ids.values())


def test_names_and_titles_stay_text_in_a_spreadsheet(mark):
    report = mark({"=A1;@B_1_assignsubmission_file/a.json": work("A")})
    assert lines(report, "Moodle")[1] == "Participant 1,'=A1;'@B,10,-"
    report = mark({"a_1_2_a.json": work("A")})
    assert lines(report, "Canvas", column="=A1\n+1")[0].endswith(",'=A1 +1")


def test_accents_are_read_without_the_flag_for_utf_8():
    name = normalize("NFD", "Zoë.json").encode()
    content = zipped({"x" * len(name): b"1"}).replace(b"x" * len(name), name)
    assert archives.unzip({"a.zip": content}).files == {"Zoë.json": b"1"}


def test_a_bad_file_in_a_zip_costs_only_its_own_row(mark):
    same_name = [("a", work("A")), ("a", work("B")), ("huge", bytes(20_000_000))]
    report = mark(
        {
            "1.zip": zipped(same_name),
            "2.zip": zipped({"c": work("C")}, ZIP_STORED).replace(b'"C"', b'"D"'),
            "3.zip": zipped({"e": work("E")}, ZIP_BZIP2),
            "4.zip": zipped(same_name)[:100],
        }
    )
    rows = {row["file"]: row["student"] or row["notes"][0] for row in report["rows"]}
    assert (rows["1.zip/a"], rows["1.zip/a (again)"]) == ("A", "B")
    assert "over 1 MB" in rows["1.zip/huge"]
    assert "could not be unzipped" in rows["2.zip/c"]
    assert "could not be unzipped" in rows["3.zip/e"]
    assert "damaged zip" in rows["4.zip"]


@pytest.mark.parametrize(
    ("count", "size", "limit"), [(2001, 0, "2,000 files"), (101, 10**6, "100 MB")]
)
def test_a_zip_over_a_limit_is_refused_before_any_file_is_unzipped(
    mark, monkeypatch, count, size, limit
):
    content = zipped({str(number): bytes(size) for number in range(count)})
    monkeypatch.delattr(archives, "_read")
    reply = mark({"class.zip": content})
    assert (reply["kind"], limit in reply["reason"]) == ("refused", True)


def test_a_file_is_unzipped_no_further_than_the_size_that_its_zip_states():
    size = 10**6
    content = zipped({"a": bytes(size)}).replace(size.to_bytes(4, "little"), b"\1\0\0\0")
    tracemalloc.start()
    rejected = archives.unzip({"a.zip": content}).rejected
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "damaged" in rejected["a"]
    assert peak < size / 2


def test_a_huge_list_of_entries_is_refused_before_it_is_read(mark):
    assert "2,000 files" in mark({"a.zip": archives.ENTRY_SIGNATURE * 10**6})["reason"]

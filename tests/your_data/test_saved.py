"""Scripts and kept tables, as an earlier release really saved them."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.tables.ways import xlsx
from tests.your_data.visit import Visit

SAVED = json.loads(Path(__file__).with_name("saved_by_04067e3.json").read_text("utf-8"))
CASES = pytest.mark.parametrize("case", SAVED["cases"].values(), ids=SAVED["cases"])


def rounded(text):
    """That release printed each mean and threshold with all its digits."""
    return re.sub(r"\d+\.\d{11,}", lambda number: str(round(float(number[0]), 10)), text)


@CASES
def test_a_saved_script_prints_the_tree_and_the_score_that_it_printed(
    case, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for name, text in SAVED["files"].items():
        Path(name).write_text(text, "utf-8")
    exec(case["script"], {})
    printed = capsys.readouterr().out
    assert rounded(printed).startswith(rounded(case["rules"]))
    assert printed.splitlines()[-1] == case["last_printed"]


def test_the_oldest_scripts_find_their_import_too():
    from treeplane.labs.your_data.problem import held_out

    assert held_out(np.zeros(8), one_in=4, by_class=False).nonzero()[0].tolist() == [4, 7]


@CASES
def test_saved_settings_give_the_same_tree_controls_and_followed_row(case):
    settings = case["settings"]
    visit = Visit(SAVED["files"].get(settings["file"]), settings["file"], state=settings)
    assert rounded(visit.export("rules.txt")) == rounded(case["rules"])
    assert visit.view["tree"]["row"]["story"] == case["story"]
    controls = ["target", "depth", "leaf", "hold", "criterion", "across", "up", "line"]
    assert [visit.settings[name] for name in controls] == [settings[name] for name in controls]
    state = visit.state
    assert visit.edit().state == state


@pytest.mark.parametrize("case", SAVED["once_text"].values(), ids=SAVED["once_text"])
def test_choices_about_columns_that_were_text_give_the_same_tree(case):
    """That release read units with a digit, times, limits and dates with a named zone as text."""
    visit = Visit(SAVED["files"]["flats.csv"], state=case["settings"])
    assert visit.export("rules.txt") == case["rules"]
    assert visit.view["tree"]["row"]["story"] == case["story"]
    assert visit.pipeline.dataset.table.kinds["price"] == "number"
    state = visit.state
    assert visit.edit().state == state
    assert (
        visit.overrule({"kinds": {"area": "number"}}).pipeline.dataset.table.kinds["area"]
        == "number"
    )


def test_a_table_that_was_kept_with_no_choices_is_read_in_todays_way():
    table = Visit(SAVED["files"]["flats.csv"], state={}).pipeline.dataset.table
    assert list(table.kinds.values()) == ["number", "time", "number", "date", "number", "text"]


def test_a_state_of_version_1_gives_the_tree_that_it_gave():
    state = json.loads(Path(__file__).with_name("state_version_1.json").read_text("utf-8"))
    visit, case = Visit(SAVED["files"]["pets.csv"], state=state), SAVED["cases"]["every choice"]
    assert visit.export("rules.txt") == case["rules"]
    assert visit.view["tree"]["row"]["story"] == case["story"]


def test_a_surveys_script_and_choices_find_columns_by_the_first_line_of_headings(
    tmp_path, monkeypatch
):
    """That release read the second line of headings as a row, so its scores are not compared."""
    case, text, names = SAVED["survey"], SAVED["files"]["survey.csv"], {}
    monkeypatch.chdir(tmp_path)
    Path("survey.csv").write_text(text, "utf-8")
    exec(case["script"], names)
    assert len(names["y"]) == 48
    assert names["tree"].score(names["X"], names["y"]) == 1

    visit = Visit(text, "survey.csv", state=case["settings"])
    assert (visit.settings["target"], len(visit.pipeline.dataset.table)) == ("Verdict", 48)
    assert "Team" in visit.unused
    assert visit.export("rules.txt") == case["rules"]
    state = visit.state
    assert visit.edit().state == state


def test_a_surveys_choices_still_apply_on_a_sheet_that_the_user_chose():
    case, rows = SAVED["survey"], list(csv.reader(SAVED["files"]["survey.csv"].splitlines()))
    settings = case["settings"] | {"reading": json.dumps([{"sheet": "Answers"}])}
    visit = Visit(xlsx(Other=[["a", "b"], [1, 2]], Answers=rows), "survey.xlsx", state=settings)
    assert visit.export("rules.txt") == case["rules"]

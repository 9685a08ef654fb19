import re
import sys
from pathlib import Path

from tests import sites
from treeplane import labs

DOCS = Path(__file__).parents[2] / "docs"


def test_the_page_on_adding_a_lab_can_be_followed_to_the_letter(tmp_path, monkeypatch):
    manual = (DOCS / "manual/adding-a-lab.md").read_text()
    lab, test = re.findall(r"(?s)```python\n(.*?)```", manual)
    [page] = re.findall(r"(?s)````markdown\n(.*?)````", manual)
    (tmp_path / "leaf_size.py").write_text(lab)
    monkeypatch.setattr(labs, "__path__", [*labs.__path__, str(tmp_path)])

    site = sites.build(tmp_path, {"index.md": page})
    assert 'data-progress-ids="leaf-size/small"' in (site / "index.html").read_text()
    names = {}
    exec(test, names)
    names["test_the_challenge_can_be_solved_and_is_not_at_first"]()
    del sys.modules["treeplane.labs.leaf_size"]

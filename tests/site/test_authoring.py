import html
import json
import re

import pytest
from mkdocs.exceptions import Abort

from tests import sites


def built(tmp_path, text, **others):
    return (sites.build(tmp_path, {"index.md": text, **others}) / "index.html").read_text()


def embedded(page):
    return json.loads(html.unescape(re.search(r"data-lab='([^']*)'", page)[1]))


def test_a_lab_takes_starting_settings_and_can_hide_controls(tmp_path):
    fence = "```lab\nname: grow-a-tree\nsettings: {data: xor, depth: 1}\nhide: [noise]\n```"
    lab = embedded(built(tmp_path, fence))
    assert lab["view"]["settings"]["data"] == "xor"
    assert lab["view"]["readouts"]["Leaves"] == "2"
    assert lab["hide"] == ["noise"]


def test_a_lab_works_inside_a_list_and_stays_text_inside_another_fence(tmp_path):
    inside_a_list = "".join(f"    {line}\n" for line in sites.LAB.splitlines())
    page = built(tmp_path, f"- Look:\n\n{inside_a_list}\n````markdown\n{sites.LAB}````\n")
    assert page.count("<tp-lab") == 1
    assert re.search(r"<li>\s*<p>Look:</p>\s*<tp-lab", page)
    assert "name: grow-a-tree\n```" in page


@pytest.mark.parametrize(
    ("fence", "cause"),
    [
        ("```lab\nname: grow-a-bush\n```", "no lab called “grow-a-bush”. Choose from: "),
        ("```lab\nname: grow-a-tree\nsettings: {depth: 40}\n```", "from 1 to 12"),
        ("```lab\nname: grow-a-tree\nsettings: {deep: 4}\n```", "no setting called “deep”"),
        ("```lab\nname: grow-a-tree\nhide: [nose]\n```", "no part called “nose”"),
        ("```lab\nname: [grow\n```", "not valid YAML"),
        ("```lab\nname: grow-a-tree\n", "never closed"),
    ],
)
def test_a_mistake_fails_the_build_with_file_line_and_cause(tmp_path, caplog, fence, cause):
    with pytest.raises(Abort):
        built(tmp_path, f"---\ntitle: Trees\n---\n\n# Trees\n\n{fence}")
    assert re.search(rf"index\.md:7: .*{re.escape(cause)}", caplog.text)


def test_the_first_use_of_a_term_in_prose_explains_itself(tmp_path):
    glossary = "---\nexplains: [index]\n---\n## Leaf, leaves\n\nAn *end*.\n\n## Root\n\nThe top.\n"
    text = "# Leaf\n\n`leaf` and [leaf](index.md). Two leaves, one leaf. A **root** is a root."
    page = built(tmp_path, text, **{"glossary.md": glossary})
    [term] = re.findall(r'<a class="tp-term"[^>]*>\w+</a>', page)
    assert 'data-meaning="An end."' in term
    assert 'href="glossary/#leaf-leaves">leaves<' in term

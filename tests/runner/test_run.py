import builtins
import io
import sys
import zipfile
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest

from treeplane.host import Host
from treeplane.runner import files, run
from treeplane.runner.output import MOST_CHARACTERS, MOST_LINES, MOST_PICTURES

FIT = "from treeplane import *\nX = [[0], [1], [2], [3]]\n"


def outputs(source, before=(), **host):
    seen = []
    run({"source": source, "before": before}, Host(seen.append, **host))
    return seen


def of_kind(kind, seen):
    return [output for output in seen if output["kind"] == kind]


def text(seen):
    return "".join(output["text"] for output in of_kind("text", seen))


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('print("a", end="")', "a"),
        ("print(type(1), '<b>x</b> é 🌳')", "<class 'int'> <b>x</b> é 🌳\n"),
        ("1 + 1\n'last'", "'last'\n"),
        ("import io\nf = io.StringIO()\nprint(1, 2, sep='-', file=f)\nf.getvalue()", "'1-2\\n'\n"),
        ("import sys\nsys.stdout.reconfigure(encoding='utf-8')", ""),
        ("1 + 1;", ""),
        ("'é' ; # hidden\n# %%\n(1 +\n 1); # hidden\n# too", ""),
        ("1 # shown;\n# %%\n2; '; #'\n# shown;", "1\n'; #'\n"),
        ("0\n1\n# Text.\n\n# %%\n2;\n#%% two\nx = 3\n# %%\nx", "1\n3\n"),
        ("None", ""),
        ("", ""),
        ("# only a comment", ""),
        ("x = 1\r\nprint(x)\r\n", "1\n"),
        ("%matplotlib inline\nprint(1)", "1\n"),
        ("if __name__ == '__main__':\n    print('main')", "main\n"),
        ("import argparse\nargparse.ArgumentParser().parse_args()", "Namespace()\n"),
        ("import pickle\nclass P: x = 3\npickle.loads(pickle.dumps(P())).x", "3\n"),
        ("import inspect\ndef f(): pass\nprint(inspect.getsource(f))", "def f(): pass\n\n"),
    ],
)
def test_code_shows_what_python_would(source, shown):
    seen = outputs(source)
    assert text(seen) == shown
    assert not of_kind("error", seen)


def test_text_warnings_and_figures_come_in_the_order_they_were_made():
    seen = outputs(
        "import numpy as np, matplotlib.pyplot as plt\n"
        "print(end='one')\nnp.mean([])\nplt.plot([1, 2])\nplt.show()\nprint(end='two')\n"
        "plt.plot([2, 1])"
    )
    kinds = [output["kind"] for output in seen]
    assert kinds == ["text", "warning", "warning", "picture", "text", "picture", "note"]
    assert seen[1]["text"].startswith("RuntimeWarning on line 3: Mean of empty slice")
    assert seen[-1]["page"] == "manual/tutorial-code/"


def test_one_print_is_one_message():
    assert outputs("print(1, 2, 3)") == [{"kind": "text", "text": "1 2 3\n"}]


def test_a_warning_shows_on_every_run():
    source = "import warnings\nwarnings.warn('a')"
    for _ in range(2):
        said = [output["text"] for output in outputs(source)]
        assert said == ["UserWarning on line 2: a\n"]


@pytest.mark.parametrize(
    ("last_line", "leaves"),
    [
        ("DecisionTreeClassifier().fit(X, list('aabb'))", ["a", "b"]),
        ("DecisionTreeRegressor().fit(X, [1, 1, 5, 5])", ["1", "5"]),
        (
            "from sklearn import tree\ntree.DecisionTreeClassifier().fit(X, [0, 0, 1, 1])",
            ["0", "1"],
        ),
    ],
)
def test_a_fitted_tree_shows_as_its_diagram(last_line, leaves):
    (shown,) = of_kind("picture", outputs(FIT + last_line))
    root, *rest = shown["picture"]["nodes"]
    assert "1.5" in root["title"]
    assert [node["title"] for node in rest] == leaves


def test_the_results_of_show_and_explain_are_drawn_by_the_page():
    source = """from treeplane import explain, show
model = DecisionTreeClassifier().fit(X, list('aabb'))
display(show(model, X, row=3))
explain(model, X)"""
    shown, explained = (each["picture"] for each in of_kind("picture", outputs(FIT + source)))
    tree, staircase = shown["pictures"]
    assert (tree["focus"], staircase["title"]) == ("rn", "The staircase")
    assert explained["title"] == "Which columns matter most"


def test_display_draws_a_picture_from_any_line():
    source = "from treeplane import show\nmodel = DecisionTreeClassifier().fit(X, list('aabb'))\n"
    messages = outputs(f"{FIT}{source}for row in 0, 3:\n    display(show(model, X, row=row))")
    assert len(of_kind("picture", messages)) == 2


def test_a_tree_that_is_not_fitted_shows_as_text():
    assert text(outputs(FIT + "DecisionTreeClassifier()")).startswith("DecisionTreeClassifier(")


def test_a_run_leaves_nothing_behind():
    def state():
        streams = sys.stdout, sys.stdin, sys.modules["__main__"], list(sys.path)
        settings = np.get_printoptions(), np.geterr(), sys.getrecursionlimit()
        return streams, settings, Path.cwd(), builtins.hex, open, io.open, sys.modules["logging"]

    before = state()
    outputs(
        "import builtins, os, sys, numpy as np\nx = 1\n"
        "open('mine.py', 'w').write('y = 1')\nimport mine\n"
        "np.set_printoptions(precision=1)\nnp.seterr(all='raise')\nsys.setrecursionlimit(500)\n"
        "sys.stdout = None\nsys.path.append('x')\nos.chdir('..')\nbuiltins.hex = None"
    )
    assert state() == before
    assert "NameError" in outputs("x")[0]["message"]
    assert "not available here: mine" in outputs("import mine")[0]["message"]
    assert text(outputs("import os\nos.listdir()")) == "[]\n"


@pytest.mark.parametrize(
    ("source", "spent"),
    [
        ("import numpy as np\nnp.random.seed = np.random.seed", True),
        (
            "from fractions import Fraction\nFraction.__doc__ = Fraction.__doc__",
            True,
        ),
        ("raise MemoryError", True),
        ("class Node: pass\nNode.count = 1\nnode = Node()\nnode.left = None", False),
    ],
)
def test_a_run_that_spoils_the_interpreter_asks_for_a_new_one(source, spent):
    assert bool(of_kind("spent", outputs(source))) == spent


def test_a_chained_block_gets_the_names_and_files_of_earlier_ones_but_not_their_output():
    earlier = [
        "import matplotlib.pyplot as plt\nplt.plot([1])\nprint('unseen')\nx = 2",
        "from pathlib import Path\nPath('a.txt').write_text('ab')",
    ]
    seen = outputs("Path('a.txt').read_text() * x", earlier)
    assert [output["kind"] for output in seen] == ["text", "note"]
    assert text(seen) == "'abab'\n"


def test_input_asks_the_host_and_echoes_the_answer():
    seen = outputs("print(int(input('Depth? ')) + 1)", ask=lambda question: "3")
    assert text(seen) == "Depth? 3\n4\n"


def test_input_in_an_earlier_block_shows_its_prompt():
    seen = outputs("depth", ["print('unseen')\ndepth = input('Depth? ')"], ask=lambda question: "3")
    assert text(seen) == "Depth? 3\n'3'\n"


def test_input_says_so_where_the_host_cannot_ask():
    assert "this browser cannot" in outputs("input()")[0]["message"]


@pytest.mark.parametrize("call", ["exit()", "quit(0)", "import sys; sys.exit()"])
def test_exit_is_no_error(call):
    seen = outputs(f"print(end='a')\n{call}\nprint('b')")
    assert [output["text"] for output in seen] == ["a", "The program ended at exit()."]


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("for n in range(20_000): print(1)", "1\n" * MOST_LINES),
        ("print('1\\n' * 20_000)", "1\n" * MOST_LINES),
        ("print('x' * 10**7)", "x" * MOST_CHARACTERS),
    ],
    ids=["many prints", "many lines", "one line"],
)
def test_long_output_is_cut_once_and_an_error_still_shows(source, kept):
    seen = outputs(source + "\n1 / 0")
    assert text(seen) == kept
    assert [output["kind"] for output in seen[-3:]] == ["text", "note", "error"]
    assert "5,000 lines or 100,000 characters" in seen[-2]["text"]


def test_output_that_just_fits_is_not_called_cut():
    assert not of_kind("note", outputs(f"for n in range({MOST_LINES}): print(1)"))


def test_pictures_past_the_limit_are_left_out_with_a_note():
    seen = outputs("import matplotlib.pyplot as plt\nfor n in range(60): plt.plot([n]); plt.show()")
    assert len(of_kind("picture", seen)) == MOST_PICTURES
    assert "No more pictures" in seen[MOST_PICTURES]["text"]


def offered(seen):
    return {file["name"]: b64decode(file["base64"]) for file in of_kind("file", seen)}


def test_files_that_the_code_wrote_are_offered_and_those_it_was_given_are_not():
    source = (
        "import os, shutil\nos.mkdir('out')\nshutil.copy('given.bin', 'out/copy.bin')\n"
        "with open('log.txt', 'a') as log: log.write('b')\n1 / 0"
    )
    seen = outputs(source, files={"given.bin": b"\0\xff", "log.txt": b"a"})
    assert offered(seen) == {"log.txt": b"ab", "out/copy.bin": b"\0\xff"}


@pytest.mark.parametrize(
    "source",
    [
        "f = open('a.txt', 'w')\nf.write('all')",
        "class Log:\n    file = open('a.txt', 'w')\nLog.file.write('all')",
        "from pathlib import Path\nx = [Path('a.txt').open('wb')]\nx += [x]\nx[0].write(b'all')",
        "def save():\n    f = open('a.txt', 'w')\n    f.write('all')\n    1 / 0\nsave()",
        "import sys\nsys.stdout = open('a.txt', 'w')\nprint(end='all')",
        "open('a.txt', 'w').write('all')\nassert open('a.txt').read() == 'all'",
    ],
    ids=["name", "class", "cycle", "error", "stdout", "dropped"],
)
def test_a_file_that_was_never_closed_is_offered_whole(source):
    assert offered(outputs(source)) == {"a.txt": b"all"}


def test_an_archive_that_was_never_closed_is_finished():
    source = "import zipfile\nclass A: z = zipfile.ZipFile('a.zip', 'w')\nA.z.writestr('b', 'all')"
    assert zipfile.ZipFile(io.BytesIO(offered(outputs(source))["a.zip"])).read("b") == b"all"


def test_files_written_outside_the_folder_are_offered_but_not_those_only_read(tmp_path):
    (tmp_path / "read.txt").write_text("1")
    source = (
        f"import os, numpy as np\nos.chdir({str(tmp_path)!r})\n"
        "np.savetxt('a.csv', [np.loadtxt('read.txt')], '%d')\nopen(os.devnull, 'w').write('x')\n"
        "open('gone', 'w').close()\nos.remove('gone')"
    )
    assert offered(outputs(source)) == {"a.csv": b"1\n"}


def test_logging_starts_afresh_in_every_run():
    to_a_file = "import logging\nlogging.basicConfig(filename='a.log', level=0)\nlogging.info('a')"
    to_the_page = "import logging\nlogging.info('unseen')\nlogging.warning('b')"
    for _ in range(2):
        assert offered(outputs(to_a_file)) == {"a.log": b"INFO:root:a\n"}
        assert outputs(to_the_page) == [{"kind": "warning", "text": "WARNING:root:b\n"}]


def test_files_past_the_limits_are_counted(monkeypatch):
    monkeypatch.setattr(files, "MOST_MEGABYTES", 1)
    seen = outputs(
        "from pathlib import Path\nPath('0').write_bytes(bytes(1_000_001))\n"
        "for n in range(1, 23): Path(str(n)).touch()"
    )
    assert len(offered(seen)) == files.MOST_FILES
    assert "0" not in offered(seen)
    assert "3 files" in seen[-1]["text"]


def test_a_script_that_only_defines_functions_is_told_to_call_one():
    (note,) = outputs("def half(x): return x / 2\ndef gini(y):\n    return half(y)")
    assert "`print(gini(...))`" in note["text"]
    assert outputs("def gini(y): pass\nresult = gini(1)") == []

import json

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot

from treeplane.runner.stand_ins import NotAvailable, serving

matplotlib.use("agg")

SCRIPTS = [
    "plt.plot([3, 1, 2])",
    "plt.plot(range(5), x[:5], 'r--', x[:3], [2, 4, 9], 'bo-'); plt.legend(['one', 'two'])",
    "plt.plot(x, np.column_stack([x, x**2]), label=['a', 'b']); plt.legend(bbox_to_anchor=(1, 1))",
    "plt.plot(x, x, label='unshown'); plt.title('T'); plt.xlabel('X'); plt.ylabel(7)",
    "a, = plt.plot(x, x, label='a'); b, = plt.plot(x, -x, ':', label='b'); plt.legend([b], ['B'])",
    "plt.plot(x, x); plt.xlim(2, 4); plt.ylim([9, -1]); plt.grid(True); plt.tight_layout()",
    "plt.plot(x, x); plt.axis([0, 1, 2, 3])",
    "plt.plot(x, x, linestyle='--', color='k'); plt.axis('tight')",
    "plt.plot(x, x**2); plt.xscale('log'); plt.yscale('log')",
    "d = {'a': 1, 'b': 5}; plt.plot(d.keys(), d.values())",
    "plt.plot(x, x); x *= 2",
    "import matplotlib; matplotlib.use('agg'); plt.style.use('default'); plt.plot(x)",
    "plt.scatter(x, -x, s=20, c=x > 3, cmap=plt.cm.RdBu, edgecolors='k', label='s'); plt.legend()",
    "plt.scatter(x[:, None], x, color=['red', 'blue'] * 6, alpha=0.5)",
    "plt.scatter(x, x, s=x * 9, c=x, marker='^')",
    "plt.bar(['a', 'b', 'c'], [3, 1, 2], color=['r', 'g'], label='bars'); plt.legend()",
    "plt.bar(x, -x, width=0.3, bottom=1); plt.xticks([2, 3], ['two', 'three'], rotation=45)",
    "plt.barh(['a', 'b'], [0.2, 0.8]); plt.gca().invert_yaxis()",
    "plt.hist(x**2, bins=4)",
    "plt.plot(x, x); plt.axhline(20, ls='--', label='h'); plt.axvline(x=3, c='r'); plt.legend()",
    "plt.figure(figsize=(8, 6))\nfor i in range(4): plt.subplot(221 + i); plt.plot(x**i * x)",
    "for i, at in enumerate([1, 2, 1]): plt.subplot(1, 2, at); plt.plot(x + i)",
    "f, (a, b) = plt.subplots(1, 2, sharey=True); a.plot(x); b.plot(-x); a.set(ylabel='y')",
    "f, axes = plt.subplots(2, 2)\nfor ax in axes.flat: ax.plot(x); ax.set_xlim(0, 3); x += 1",
    "plt.figure(); plt.plot(x); plt.figure(); plt.plot(-x); plt.figure(1); plt.plot(x * 2)",
    "plt.plot(x); plt.close(); plt.figure().add_subplot(111).plot(-x)",
]


def run(script):
    names = {"np": np, "x": np.arange(1.0, 13)}
    exec("import matplotlib.pyplot as plt\n" + script, names)


def pictures_of(script):
    shown = []
    with serving(shown.append):
        run(script)
    return json.loads(json.dumps(shown, allow_nan=False))


def charts_in(pictures):
    for picture in pictures:
        yield from charts_in(picture["pictures"]) if "pictures" in picture else [picture]


def rounded(rows):
    return {tuple(np.round(row, 9).tolist()) for row in rows}


def our_facts(chart):
    def of(*kinds):
        return [mark for mark in chart["marks"] if mark["kind"] in kinds]

    def columns(marks, *names):
        return rounded(row for it in marks for row in zip(*map(it.get, names), strict=True))

    return {
        "texts": (chart["title"], chart["x"]["label"], chart["y"]["label"]),
        "limits": rounded([[chart[axis][end] for axis in "xy" for end in ("low", "high")]]),
        "legend": sorted(mark["label"] for mark in chart["marks"] if mark["label"]),
        "spots": columns(of("line", "points"), "x", "y"),
        "dashes": [mark["dash"] != "solid" for mark in of("line", "segments")],
        "bars": columns(of("boxes"), "x1", "y1", "x2", "y2"),
    }


def real_facts(ax):
    lines = [line.get_xydata() for line in ax.lines if line.get_transform() is ax.transData]
    dots = [dots.get_offsets().data for dots in ax.collections]
    return {
        "texts": (ax.get_title(), ax.get_xlabel(), ax.get_ylabel()),
        "limits": rounded([ax.get_xlim() + ax.get_ylim()]),
        "legend": sorted(text.get_text() for text in ax.legend_.texts) if ax.legend_ else [],
        "spots": rounded(spot for spots in lines + dots for spot in spots),
        "dashes": [line.get_linestyle() != "-" for line in ax.lines],
        "bars": rounded(bar.get_bbox().extents for bar in ax.patches),
    }


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_plot_holds_what_matplotlib_would_draw(script):
    pyplot.close("all")
    run(script)
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    expected = [real_facts(ax) for figure in figures for ax in figure.axes]
    assert [our_facts(chart) for chart in charts_in(pictures_of(script))] == expected


def test_subplots_are_laid_out_in_their_grid_whatever_their_order():
    [figure] = pictures_of("for i in (4, 1, 3, 2): plt.subplot(2, 2, i); plt.title(i)")
    titles = [[chart["title"] for chart in row["pictures"]] for row in figure["pictures"]]
    assert titles == [["1", "2"], ["3", "4"]]


def test_show_hands_over_each_figure_at_once_and_only_once():
    events = []
    with serving(lambda picture: events.append(picture["title"])):
        run("plt.title('first'); plt.show()")
        events.append("between")
        run("plt.title('second'); plt.show(); plt.show(); plt.title('never shown')")
    assert events == ["first", "between", "second", "never shown"]


def test_a_run_that_fails_leaves_no_figure_for_the_next():
    with pytest.raises(ZeroDivisionError):
        pictures_of("plt.plot(x); 1 / 0")
    assert pictures_of("plt.show()") == []


def test_format_strings_choose_colour_marker_and_line():
    [chart] = pictures_of("plt.plot(x, 'k^'); plt.plot(x, 'C3:'); plt.plot(x, c=(1, 0, 0))")
    looks = [(it["colour"], it.get("shape") or it["dash"]) for it in chart["marks"]]
    assert looks == [("ink", "triangle"), ("class-3", "dotted"), ("#ff0000", "solid")]


def test_a_class_has_one_colour_in_its_shading_and_its_points():
    [chart] = pictures_of(
        "plt.scatter([0, 3], [0, 1], c=[2, 1]); X, Y = np.meshgrid([0, 1, 2, 3], [0, 1])\n"
        "plt.contourf(X, Y, np.where(X < 2, 2, 1), alpha=0.3)"
    )
    shaded = {it["colour"]: (it["x1"][0], it["x2"][0]) for it in chart["marks"][:2]}
    assert shaded == {"class-2": (0, 1.5), "class-1": (1.5, 3)}
    assert {it["colour"]: it["x"] for it in chart["marks"][2:]} == {"class-2": [0], "class-1": [3]}


def test_steps_turn_where_matplotlibs_do():
    for where in ("pre", "post", "mid"):
        [chart] = pictures_of(f"plt.step([0, 1, 3], [5, 6, 7], where={where!r})")
        corners = matplotlib.cbook.STEP_LOOKUP_MAP[f"steps-{where}"]([0, 1, 3], [5, 6, 7])
        [line] = chart["marks"]
        assert rounded(zip(line["x"], line["y"], strict=True)) == rounded(corners.T)


def test_points_with_a_colour_each_share_a_few_marks():
    [chart] = pictures_of("c = np.random.rand(5000, 3); plt.scatter(c[:, 0], c[:, 1], c=c)")
    assert len(chart["marks"]) < 1000
    assert sum(len(mark["x"]) for mark in chart["marks"]) == 5000


def test_gaps_and_empty_data_still_draw():
    [chart] = pictures_of("plt.plot([1, None, np.inf, 2]); plt.plot([]); plt.scatter([], [])")
    assert chart["marks"][0]["y"] == [1, None, None, 2]


def test_a_plot_is_described_in_words():
    [chart] = pictures_of("plt.plot(x, -x, label='fall'); plt.xlabel('a'); plt.ylabel('b')")
    assert chart["description"] == (
        "A plot of b against a, with fall: a line through 12 points, from (1, −1) to (12, −12)."
    )


@pytest.mark.parametrize(
    ("script", "what"),
    [
        ("plt.pie(x)", "matplotlib.pyplot.pie"),
        ("plt.gca().twinx()", "Axes.twinx"),
        ("plt.figure().savefig('a.png')", "Figure.savefig"),
        ("plt.bar(x, x, yerr=x)", "The option yerr of bar"),
        ("plt.subplot(projection='3d')", "The option projection of subplot"),
    ],
)
def test_what_is_missing_says_so(script, what):
    with pytest.raises(NotAvailable, match=f"^{what}.* is not available here"):
        pictures_of(script)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("plt.plot([1, 2], [1, 2, 3])", r"shapes \(2,\) and \(3,\)"),
        ("plt.plot(x, 'q!')", "not a format string"),
        ("plt.scatter(x, x, c=[1, 2])", "2 colours for 12"),
        ("plt.subplot(2, 2, 0)", "index from 1"),
        ("plt.plot(np.zeros(500_001))", "500,000 values"),
        ("g = np.arange(400); plt.contourf(g, g, (g + g[:, None]) % 2)", "coarser grid"),
    ],
)
def test_a_mistake_names_its_cause(script, cause):
    with pytest.raises(ValueError, match=cause):
        pictures_of(script)

"""Which rows are data, and what the columns are called."""

import numpy as np
import pytest

from treeplane.tables import settle


def lines(pattern, count=8):
    return "".join(pattern.format(n=n, m=n * 7 % 11 + 20, s="ab"[n % 2]) for n in range(count))


SHAPES = {  # names, and the count of rows
    "last heading empty": ("id,age,\n101,30,yes\n102,31,no\n", "id|age|column 3", 2),
    "unnamed years": (",n\n1990,5\n1995,3\n2001,9\n", "column 1|n", 3),
    "a preamble": ("Station,Oslo\nHeight,94\n\ntime,temp\n" + lines("{n},{m}\n"), "time|temp", 8),
    "a preamble with no gap": ("Place,Oslo\nHeight,94\nt,temp\n" + lines("{n},{m}\n"), "t|temp", 8),
    "numbers as names": (
        "id,400,450,500\n" + lines("s{n},0.{m},0.{n},1.{m}\n"),
        "id|400|450|500",
        8,
    ),
    "dates as names": ("id,1/22/20,1/23/20\n" + lines("s{n},{m},{n}\n"), "id|1/22/20|1/23/20", 8),
    "a survey's questions": (
        'Start,Q1,Q2\nStart Date,Your age?,Smoker?\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"\n'
        + lines("2024-01-1{n},{m},{s}\n"),
        "Start|Q1|Q2",
        8,
    ),
    "NumPy's comment": ("# x y label\n" + lines("{n}.5 {m} 1\n"), "x|y|label", 8),
    "NumPy's comment with commas": ("# x,y\n" + lines("{n}.5,{m}\n"), "x|y", 8),
    "many comments": ("# one, two\n#\n" * 150 + "x y\n" + lines("{n} {m}\n"), "x|y", 8),
    "a column called #": ("#,x\n" + lines("{n},{m}\n"), "#|x", 8),
    "two heading rows": (
        "Before,Before,After,group\nkg,cm,kg,\n" + lines("{n},{m},{n},{s}\n"),
        "Before kg|Before cm|After kg|group",
        8,
    ),
    "headings that reach over gaps": (
        ",Before,,After,\nid,kg,cm,kg,cm\n" + lines("{s},{n},{m},{n},{m}\n"),
        "id|Before kg|Before cm|After kg|After cm",
        8,
    ),
    "groups over whole names": (
        "Size,,Age\nkg,cm,days\n" + lines("{n},{m},{n}\n"),
        "kg|cm|days",
        8,
    ),
    "colour codes": ("who,n\n\x1b[32mAnn\x1b[0m,5\n" + lines("{s},{m}\n", 90), "who|n", 91),
    "limits of detection": ("id,p,q\nA,<5,<2\n" + lines("A{n},{m},{n}\n"), "id|p|q", 9),
    "a total that is no sum": (
        "who,p,q\n" + lines("{s},{m},{n}\n") + "Total,260,101\n",
        "who|p|q",
        9,
    ),
    "doubling": ("n,size\n" + "".join(f"{n},{2**n}\n" for n in range(16)), "n|size", 16),
    "ranks": ("#1,5\n#2,6\n#3,9\n", "column 1|column 2", 3),
    "a chance sum": (
        "town,n,x,day,ok\nAa,54618,1.5,2020-09-04,yes\nBb,745,2.5,2022-08-28,no\n"
        "Aa,24148,8.5,2022-09-23,no\nCc,79511,5.5,2023-05-13,yes\n",
        "town|n|x|day|ok",
        4,
    ),
    "a preamble that a spreadsheet padded": (
        "Device;XY;\nRate;10;Hz\nwho;p;q\n" + lines("{s};{n};{m}\n"),
        "who|p|q",
        8,
    ),
    "pandas' own names": (",0,1\n" + lines("{n},{m},{n}\n"), "0|1", 8),
    "numbered questions": ("who,1,2,3,4\n" + lines("N{s}{n},{n},2,1,{n}\n"), "who|1|2|3|4", 8),
    "years over names": (
        ",2022,2022,2023\nwho,m,f,m\n" + lines("{s},{n},{m},{m}\n"),
        "who|2022 m|2022 f|2023 m",
        8,
    ),
    "pandas' two levels and the name of its index": (
        ",v,v,w\n,min,max,min\nwho,,,\n" + lines("N{n},{n},{m},{m}\n"),
        "column 1|v min|v max|w min",
        8,
    ),
    "numbered footnotes": (
        "who,p,q\n" + lines("{s},{n},{m}\n") + ",,\nNotes,,\n1. Rounded,,\nSource:,us,\n",
        "who|p|q",
        8,
    ),
    "comments all through": (
        "# Readings\nx,y\n" + lines("{n},{m}\n") + "# paused, again\n9,21\n",
        "x|y",
        9,
    ),
    "columns in proportion": (
        "who,n,cost,tax\nAnn,1,290,58\nBob,2,580,116\nCy,1,290,58\nDi,4,1160,232\n",
        "who|n|cost|tax",
        4,
    ),
    "data that starts with #": (
        "# From the shop\nwhere,n,ok\n"
        + lines("#{s},{m},{s}\nmail,{n},{s}\n")
        + "#a,b,c\n# rows,16,a\n",
        "where|n|ok",
        16,
    ),
    "an error in the first column": ("# Readings\nx,y\n#N/A,3\n" + lines("{n},{m}\n"), "x|y", 9),
    "a survey's choices": (
        "ID,Sex,Uses?,,Mood\n,Response,Phone,Laptop,Response\n"
        + lines("1{n},{s},Phone,,{s}\n2{n},{s},,Laptop,{s}\n"),
        "ID|Sex Response|Uses? Phone|Uses? Laptop|Mood Response",
        16,
    ),
    "a survey with single answers": (
        "ID,Sex,Mood\n,Response,Response\n" + lines("1{n},{s},{s}\n"),
        "ID|Sex Response|Mood Response",
        8,
    ),
    "a first row with no number": (
        "ID,Sex,Mood\n,a,c\n" + lines("1{n},{s},{s}\n"),
        "ID|Sex|Mood",
        9,
    ),
    "counting": ("x,y\n1,a\n2,b\n3,a\n", "x|y", 3),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_names_and_rows_are_found(read, shape):
    text, names, count = SHAPES[shape]
    table = read(text)
    assert ("|".join(table.columns), len(table)) == (names, count)


BODY = "a,10,20\nb,13,27\na,16,23\nb,19,30\n"
TOTALS = {  # the lines that are skipped
    BODY + "Ergebnis,58,100\n": [6],
    BODY + "合計,58,\n": [6],
    BODY + ",58,100\n": [6],
    "Всего,58,100\n" + BODY: [2],
    BODY + "Somme,58,100\nMoyenne,14.5,25\n": [6, 7],
    BODY + "Mean,14.5,25\nSum,58,100\n": [6, 7],
    "Ann,120,31\nBob,455,18\nCy,230,77\nAll,805,126\n": [5],
    "n,1,2\nn,3,4\nSub,4,6\ns,5,6\ns,7,8\nSub,12,14\nTotal,16,20\n": [4, 7, 8],
    "North,4,6\nx,1,2\ny,3,4\nSouth,12,14\nx,5,6\ny,7,8\nAll,16,20\n": [2, 5, 8],
    "Ann,7,12\nBob,9,15\nCy,6,19\nDi,8,11\nEd,10,14\nFlo,7,18\nAverage,7.8,14.8\n": [8],
    "a,11,\na,25,\na sum,36,\nb,14,\nb,52,\nb sum,66,\nNorth,102,\n"
    "a,31,\na,27,\na sum,58,\nb,18,\nb,43,\nb sum,61,\nSouth,119,\nAll,221,\n": [
        *(4, 7, 8),
        *(11, 14, 15, 16),
    ],
    "n,1,2\nSub,1,2\ns,5,6\ns,7,8\ns,1,1\nSub,13,15\n": [3, 7],
}


@pytest.mark.parametrize("body", TOTALS)
def test_totals_are_found_by_arithmetic_and_can_be_kept(read, body):
    table = read("who,p,q\n" + body)
    assert [row.line for row in table.skipped] == TOTALS[body]
    assert len(read("who,p,q\n" + body, keep=TOTALS[body])) == body.count("\n")


ROUNDED = "Ann,12,3.1\nBob,7,4.6\nCy,21,2.2\nDi,9,5.3\nEd,16,1.4\n"  # the sums are 65 and 16.6


@pytest.mark.parametrize("last", ["Total,66,16.5", "Total,70,17", ",64,16.7"])
def test_a_labelled_total_is_skipped_though_it_or_its_parts_were_rounded(read, last):
    assert [row.line for row in read(f"who,p,q\n{ROUNDED}{last}\n").skipped] == [7]


@pytest.mark.parametrize("last", ["Flo,66,16.5", "Total,75,19.5"])
def test_a_large_row_is_data_without_both_the_label_and_the_sums(read, last):
    assert len(read(f"who,p,q\n{ROUNDED}{last}\n")) == 6


@pytest.mark.parametrize("region", ["Capital", ""])
def test_a_large_row_with_a_new_category_is_kept_with_a_doubt_if_it_is_near_the_sum(read, region):
    towns = "A,N,12\nB,N,23\nC,S,14\nD,S,19\nE,N,9\nF,S,11\n"  # the sum is 88
    table = read(f"town,region,people\n{towns}London,{region},90\n")
    assert (len(table), len(table.doubts)) == (7, 1)


def test_a_total_has_no_say_in_a_columns_kind(read):
    table = read("id,p\n" + lines("10{n},{m}\n") + "Total,202\n")
    assert (len(table), table.kinds["id"], table.doubts) == (8, "number", [])


MARKS = "Ann,7,12,61\nBob,9,15,88\nCy,6,19,73\nDi,8,11,54\n"
PERHAPS = {  # the lines that are queried
    "Ann,110,,\nBob,220,,\nCy,330,,\n": [4],
    "Ann,3,,\nBob,4,,\nTotal,7,,\n": [4],
    "Ann,30,,\nBob,-42,,\nCy,5,,\nDi,7,,\nNet,0,,\n": [6],
    "x,12,33.3%,\ny,12,33.3%,\nz,12,33.3%,\nTotal,36,100%,\n": [5],
    "Out of,10,20,100\n" + MARKS: [2],
    MARKS + "Mean,8,14,69\n": [6],
    MARKS + "\nMedian,7.5,13.5,67\n": [7],
    MARKS + "So far,30,57,276\n" + MARKS * 2: [6],
}


@pytest.mark.parametrize("body", PERHAPS)
def test_a_summary_that_may_be_chance_is_kept_with_a_doubt(read, body):
    table = read("who,p,q,r\n" + body)
    assert table.skipped == []
    assert [doubt.choices["Leave out"] for doubt in table.doubts] == [{"skip": PERHAPS[body]}]


@pytest.mark.parametrize("labels", ["2024-03-{n:02},{what}", "{n},{what}", "card,{s}"])
def test_a_payment_of_the_whole_balance_is_kept_with_a_doubt(read, labels):
    amounts = [130.25, 90.1, 141.7, 10.99, 152.3, 47.15, 120.5, 98.45]
    rows = [
        labels.format(n=n, s="ab"[n % 2], what="shop" if n < 9 else "payment") + f",{amount:.2f}"
        for n, amount in enumerate([*amounts, sum(amounts)], 1)
    ]
    table = read("\n".join(["when,what,amount", *rows]))
    assert len(table) == 9
    assert [doubt.choices["Leave out"] for doubt in table.doubts] == [{"skip": [10]}]


@pytest.mark.parametrize("label", ["{n}", "2024-03-{n:02}"])
@pytest.mark.parametrize(("last", "width"), [("Total", 1), ("Gesamt", 2), ("", 2)])
def test_a_total_is_skipped_though_it_has_a_date_or_the_next_number(read, label, last, width):
    parts = np.random.RandomState(0).randint(1000, 90_000, (20, width)) / 100
    rows = [
        [label.format(n=n), last if n > 20 else f"shop-{n % 3}", *map("{:.2f}".format, amounts)]
        for n, amounts in enumerate([*parts, parts.sum(axis=0)], 1)
    ]
    table = read("\n".join(map(",".join, [["when", "what", "net", "tax"][: 2 + width], *rows])))
    assert [row.line for row in table.skipped] == [22]


@pytest.mark.parametrize("options", [{"skip": [2]}, {"kinds": {"Sex": "text"}}])
def test_two_headings_are_not_joined_if_an_option_takes_the_first_alone(read, options):
    table = read(SHAPES["a survey with single answers"][0], **options)
    assert list(table.columns) == ["ID", "Sex", "Mood"]


@pytest.mark.parametrize("count", [30, pytest.param(100, marks=pytest.mark.long)])
def test_no_planted_sum_goes_unnoticed_and_no_row_of_data_is_lost(read, count):
    random = np.random.RandomState(0)
    for _ in range(count):
        size, width = random.randint(3, 12), random.randint(1, 4)
        numbers = random.randint(random.choice([-99, 1]), random.choice([9, 999]), (size, width))
        rows = [f"N{n}," + ",".join(map(str, row)) for n, row in enumerate(numbers)]
        text = "\n".join([",".join("abcd"[: width + 1]), *rows])
        assert len(read(text)) == size
        table = read(text + "\nAll," + ",".join(map(str, numbers.sum(axis=0))))
        assert len(table) == size or {"skip": [size + 2]} in table.doubts[0].choices.values()


@pytest.mark.parametrize("count", [50, pytest.param(300, marks=pytest.mark.long)])
def test_small_random_tables_lose_no_row(read, count):
    random = np.random.RandomState(0)
    for _ in range(count):
        size, width = random.randint(6, 30), random.randint(1, 5)
        numbers = random.randint(
            random.choice([-2, 0, 1]), random.choice([2, 4, 10]), (size, width)
        )
        rows = [",".join([*map(str, row), random.choice(["x", "y"])]) for row in numbers]
        table = read("\n".join([",".join("abcde"[: width + 1]), *rows]))
        assert (len(table), table.doubts) == (size, [])


def test_a_gap_in_lined_up_columns_stays_in_its_column(read):
    table = read("name    age   score\nAnn B   31    5.5\nBob           6.5\nCy      33\n")
    assert table.missing("age").tolist() == [False, True, False]
    assert table.missing("score").tolist() == [False, False, True]


@pytest.mark.parametrize("text", ["Ann,Paris\nBob,Rome\nCy,Oslo\n", "a,x\nb,x\na,y\nb,y\na,x\n"])
def test_text_with_no_clear_heading_is_a_doubt(read, text):
    (doubt,) = read(text).doubts
    assert {read(text, **choice).header for choice in doubt.choices.values()} == {0, 1}


def test_rows_that_pass_for_a_preamble_are_a_doubt(read):
    text = "who,mark\nAnn,1\n\nCy,absent\n" + lines("N{n},{m}\n")
    choice = read(text).doubts[0].choices["Line 1 names the columns"]
    assert len(read(text, **choice)) == 10


def test_decimal_commas_in_a_lone_column_are_a_doubt(read):
    text = "x\n1,5\n2,25\n3,5\n"
    choice = read(text).doubts[0].choices["Line 1 names the only column"]
    assert read(text, **choice).columns["x"].tolist() == [1.5, 2.25, 3.5]


def test_names_that_are_one_short_can_be_put_at_either_end(read):
    text = "id,age\n101,30,yes\n102,31,no\n"
    readings = [list(read(text, **each).columns) for each in read(text).doubts[0].choices.values()]
    assert readings == [["column 1", "id", "age"], ["id", "age", "column 3"]]


def test_every_skipped_row_has_a_reason_and_can_be_brought_back(read):
    text = "Our birds\nwho,p,q\n,g,cm\n" + BODY + "b,5\n\nSource: us\n"
    table = read(text)
    assert [(row.line, row.reason.split()[0]) for row in table.skipped] == [
        (1, "above"),
        (3, "under"),
        (8, "with"),
        (10, "below"),
    ]
    assert table.skipped[2].cells == ["b", "5"]
    assert read(text, keep=[1, 3, 8, 10], skip=[4]).lines.tolist() == [1, 3, 5, 6, 7, 8, 10]


def test_an_index_and_the_separator_can_be_overruled(read):
    assert list(read(",x\n0,5\n1,7\n", kinds={"column 1": "number"}).columns) == ["column 1", "x"]
    assert list(read("a:b\n1:2\n", separator=":").columns) == ["a", "b"]


def test_a_choice_joins_the_earlier_ones_and_drops_those_that_it_makes_stale():
    options = settle(
        {"kinds": {"a": "text"}, "skip": [3, 4]}, {"kinds": {"b": "date"}, "keep": [3]}
    )
    assert options == {"kinds": {"a": "text", "b": "date"}, "skip": [4], "keep": [3]}
    assert settle(options, {"header": 2}) == {"header": 2, "skip": [4], "keep": [3]}
    assert settle(options, {"sheet": "B"}) == {"sheet": "B"}

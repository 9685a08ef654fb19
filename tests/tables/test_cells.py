"""What a column's cells mean."""

import random
from datetime import date, datetime, time, timedelta

import pytest

from tests.tables.ways import ods, ods_cell, xlsx
from treeplane.tables import read_cells


def column(read, cells, separator="\t", **options):
    text = f"x{separator}label\n" + "".join(f"{cell}{separator}1\n" for cell in cells)
    table = read(text, **options)
    return [None if value != value else value for value in table.columns["x"].tolist()], table


SURE = {
    "€12|€13": [12, 13],
    "$12/h|$13.50/h": [12, 13.5],
    "R$ 12|13": [12, 13],
    "12 °C|13": [12, 13],
    "−15.75|2": [-15.75, 2],
    "✓|≥65|✓": ["✓", "≥65", "✓"],
    "CHF 9'778.50|CHF 12.–|CHF -3.50": [9778.5, 12, -3.5],
    "kr 2,50|kr 3|kr 1.200,25": [2.5, 3, 1200.25],
    "92,5 m²|110 m²": [92.5, 110],
    "12,50 €|- €|-3,00 €": [12.5, 0, -3],
    "$ 1,200.00|$ (35.00)|$ -": [1200, -35, 0],
    "1|#NV|#WERT!|#Н/Д|#¡DIV/0!|2": [1, None, None, None, None, 2],
    "１２|٣٤": [12, 34],
    "0,123|1,234": [0.123, 1.234],
    "1.234.567|1.234": [1234567, 1234],
    "01|02|12|31": [1, 2, 12, 31],
    "50%|0.12|0.3": [0.5, 0.12, 0.3],
    "50%|12|30%": [50, 12, 30],
    "Day 1|Day 2": ["Day 1", "Day 2"],
    "16. 7. 2024|1. 8. 2024": [date(2024, 7, 16), date(2024, 8, 1)],
    "31/01/24|15/02/24": [date(2024, 1, 31), date(2024, 2, 15)],
    "2024年1月31日|2024年2月1日": [date(2024, 1, 31), date(2024, 2, 1)],
    "Wed, 31 Jan 2024 12:05 am|1st Sept 2024": [datetime(2024, 1, 31, 0, 5), datetime(2024, 9, 1)],
    "2007-08|2008-09|2012-13": ["2007-08", "2008-09", "2012-13"],
    "2007-08|2007-09": [date(2007, 8, 1), date(2007, 9, 1)],
    "YES|NO|NA": ["YES", "NO", None],
    "1|2-|3|1-": ["1", "2-", "3", "1-"],
    "1.5|:|2": [1.5, None, 2],
    "18:25|24:00": [66_300, 86_400],
    "4.282e-3|5.543e-3": [0.004282, 0.005543],
    "01.02.2024|03.04.2024": [date(2024, 2, 1), date(2024, 4, 3)],
    "2024/03/10 1:00:33 PM GMT+1|NA": [datetime(2024, 3, 10, 12, 0, 33), None],
    "+|-|?": ["+", "-", None],
    "TRUE|TRUE|True|FALSE": ["TRUE", "TRUE", "TRUE", "FALSE"],
    "- 2.203,89 €|+ 5,00 €|- €": [-2203.89, 5, 0],
    "- $5.50|$ - 7": [-5.5, -7],
    "1|2|1,2|1,2,3": ["1", "2", "1,2", "1,2,3"],
    "1|2|3|4|5|6|7|8|9|10|3;1": [*"123456789", "10", "3;1"],
    "1|1,2|1,3|1,2,3": ["1", "1,2", "1,3", "1,2,3"],
    "1|2|3|1, 2": ["1", "2", "3", "1, 2"],
    "1,2|3,1|2,2": [1.2, 3.1, 2.2],
    "<0.5|<0.5|<0.5|6.46|> 100|≤3": [0.5, 0.5, 0.5, 6.46, 100, 3],
    "12.75-|1,300.50|2.5-": [-12.75, 1300.5, -2.5],
    "<0,5 mg|1,25 mg|1.250 mg": [0.5, 1.25, 1250],
    "1|2|3|>3": ["1", "2", "3", ">3"],
    "<=50|>50": ["<=50", ">50"],
    "<5|>5|7": ["<5", ">5", "7"],
    "<18|18-64|>64": ["<18", "18-64", ">64"],
    "06:54|17:09|NA": [24_840, 61_740, None],
    "12:05 AM|12:05 pm|1:00:30 p.m.": [300, 43_500, 46_830],
    "0:03:23|36:00:00|-0:00:05": [203, 129_600, -5],
    "0 days 04:00:00|1 day, 0:00:01|-1 days +23:00:00": [14_400, 86_401, -3600],
    "1:23.45|1:24|0:59,5": [83.45, 84, 59.5],
    "1:10|1:80|1:160|1:320": ["1:10", "1:80", "1:160", "1:320"],
    "2024-01-31 10:30:00 EST|2024-07-31 10:30 AM EDT": [
        datetime(2024, 1, 31, 15, 30),
        datetime(2024, 7, 31, 14, 30),
    ],
    "Wed Jan 31 10:30:00 CET 2024|Wed Jan 31 2024 10:30:00 GMT-0500 (Eastern Standard Time)": [
        datetime(2024, 1, 31, 9, 30),
        datetime(2024, 1, 31, 15, 30),
    ],
}


@pytest.mark.parametrize("cells", SURE)
def test_cells_that_can_be_read_one_way_raise_no_doubt(read, cells):
    values, table = column(read, cells.split("|"))
    assert (values, table.doubts) == (SURE[cells], [])


UNITS = (
    "m2|m3|km2|ft2|kg/m2|µg/m3|m3/h|m/s2|l/100km|L/100 km|g/100g|sq ft|Sq. Ft.|cubic metres|fl oz"
)
RATES = "€/m2|€/m²|€/month|%/year|°C/min|kr/kg"


@pytest.mark.parametrize(
    "unit", [*(f" {unit}" for unit in f"{UNITS}|{RATES}".split("|")), "m2", "km/h"]
)
def test_a_unit_may_have_a_digit_or_a_space(read, unit):
    cells = [number + unit for number in ("85,8", "2", "-100,25")]
    values, table = column(read, cells)
    assert (values, table.doubts) == ([85.8, 2, -100.25], [])
    assert list(map(table.notations["x"].write, values)) == cells


def test_the_digits_of_a_unit_tell_units_apart_and_are_no_part_of_the_number(read):
    assert column(read, ["5 m2", "6 m2", "7 m2", "8 m3"])[0] == [5, 6, 7, None]
    assert column(read, ["5.125 l/100km", "6.250 l/100km"])[0] == [5.125, 6.25]


CODES = (
    "12B3|1A2|3e5f1|5 ft 10|5 ft2in|1h30|1m75|12 B3|2018 M3|4 item2|12 m20|7 Flat/100A|2/A|5/Jan"
)
ADDRESSES = "221 Baker Street|12 Main St|3 square Monge"


@pytest.mark.parametrize("cell", f"{CODES}|{ADDRESSES}".split("|"))
def test_a_code_or_an_address_is_not_a_number_with_a_unit(read, cell):
    cells = [cell, f"1{cell}", f"2{cell}"]
    assert column(read, cells)[0] == cells


DOUBTFUL = {  # the reading under each choice
    "1.234|12.500|980": [[1234, 12500, 980], [1.234, 12.5, 980]],
    "24-01-31|24-02-15": [
        [date(2024, 1, 31), date(2024, 2, 15)],
        [date(2031, 1, 24), date(2015, 2, 24)],
    ],
    "01|1|7": [[1, 1, 7], ["01", "1", "7"]],
    "038.9|250.1": [[38.9, 250.1], ["038.9", "250.1"]],
    "EU|NA|AS|SA": [["EU", "NA", "AS", "SA"], ["EU", None, "AS", "SA"]],
    "5|7|9|14²": [[5, 7, 9, None], ["5", "7", "9", "14²"]],
    "5|7|9|13.1¹": [[5, 7, 9, None], ["5", "7", "9", "13.1¹"]],
    "950|1.2 M|3 M": [[950, 1.2, 3], ["950", "1.2 M", "3 M"]],
    "85|90|1200 sq ft": [[85, 90, 1200], ["85", "90", "1200 sq ft"]],
    "950|2 km2|3 km2": [[950, 2, 3], ["950", "2 km2", "3 km2"]],
    "950|ca. 2 t|ca. 3 t": [[950, 2, 3], ["950", "ca. 2 t", "ca. 3 t"]],
    "950|ca 2 t|ca 3 t": [[950, 2, 3], ["950", "ca 2 t", "ca 3 t"]],
    "5|-999|8": [[5, -999, 8], [5, None, 8]],
    "1|2|1,2|2,3|3": [["1", "2", "1,2", "2,3", "3"], [1, 2, 1.2, 2.3, 3]],
    "3,5|4|4,5|5": [[3.5, 4, 4.5, 5], ["3,5", "4", "4,5", "5"]],
    "59:30|1:02:10": [[3570, 3730], [214_200, 3730]],
    "18:25|25:23": [[66_300, 91_380], [1105, 1523], ["18:25", "25:23"]],
    "06:54|06:54:30": [[24_840, 24_870], [414, 24_870]],
    "8/25/45|5/14/99": [
        [date(1945, 8, 25), date(1999, 5, 14)],
        [date(2045, 8, 25), date(1999, 5, 14)],
        [date(2045, 8, 25), date(2099, 5, 14)],
    ],
    "25-Aug-31|25-Aug-55|25-Aug-80|25-Aug-02": [
        [date(year, 8, 25) for year in years]
        for years in (
            (1931, 1955, 1980, 2002),
            (1931, 1955, 1980, 1902),
            (2031, 1955, 1980, 2002),
            (2031, 2055, 1980, 2002),
            (2031, 2055, 2080, 2002),
        )
    ],
}


@pytest.mark.parametrize("cells", DOUBTFUL)
def test_a_doubt_names_its_cell_and_offers_each_reading(read, cells):
    written = cells.split("|")
    values, table = column(read, written)
    (doubt,) = table.doubts
    assert values == DOUBTFUL[cells][0] and doubt.column == "x" and doubt.text in table.notes
    assert any(f"“{cell}” on line {line}" in doubt.text for line, cell in enumerate(written, 2))
    settled = [column(read, written, **choice) for choice in doubt.choices.values()]
    assert [values for values, _ in settled] == DOUBTFUL[cells]
    assert not any(table.doubts for _, table in settled)


def test_lists_of_choices_say_nothing_of_the_files_decimal_mark(read):
    table = read('uses,pay\n"1,2","1,250"\n2,980\n"2,3","2,500"\n3,700\n')
    assert table.columns["pay"].tolist() == [1250, 980, 2500, 700]
    assert read("x;y\n1,2;a\n2;b\n").columns["x"].tolist() == [1.2, 2]
    table = read("stars\tpay\n4,5\t1.250\n5\t12.500\n3,5\t2.125\n")
    assert table.columns["pay"].tolist() == [1250, 12_500, 2125]


@pytest.mark.parametrize(
    "cells",
    [
        ["37, 4", *(f"{whole},{tenth}" for whole in (36, 37, 38) for tenth in range(1, 9))],
        ["25, 26", *map(str, range(18, 60))],
    ],
)
def test_one_mistyped_number_does_not_make_a_column_of_lists(read, cells):
    _, table = column(read, cells)
    assert (table.kinds["x"], table.missing("x").sum()) == ("number", 1)
    assert cells[0] in table.doubts[0].text


def test_seeded_lists_of_choices_stay_text_and_seeded_decimals_stay_numbers(read):
    chance = random.Random(0)
    for _ in range(20):
        options, most = range(1, chance.randint(4, 12)), chance.randint(2, 3)
        ticked = (sorted(chance.sample(options, chance.randint(1, most))) for _ in range(40))
        lists = [",".join(map(str, each)) for each in ticked]
        assert column(read, lists)[0] == lists
        numbers = [chance.randint(10, 99) / 10 for _ in range(40)]
        values, table = column(read, [f"{number:g}".replace(".", ",") for number in numbers])
        assert (values, table.doubts) == (numbers, [])


def test_limits_and_time_zones_are_named_in_a_note(read):
    assert "“<0.5” as 0.5 (2 cells)" in column(read, ["<0.5", "3", "<0.5"])[1].notes[0]
    for moment in ("10:30 CST", "10:30CST", "10:30 a.m. CST"):
        assert "CST as UTC-6" in column(read, [f"2024-01-31 {moment}"] * 2)[1].notes[0]


def test_a_workbooks_times_and_durations_are_seconds_and_are_written_as_times(read):
    rows = [[time(6, 54), timedelta(hours=30, seconds=5)], [time(17, 9), timedelta(minutes=3)]]
    table = read(xlsx(Data=[["start", "took"], *rows]))
    assert table.kinds == {"start": "time", "took": "time"}
    assert table.columns["start"].tolist() == [24_840, 61_740]
    assert table.notations["took"].write(table.columns["took"][0]) == "30:00:05"


def test_a_duration_of_over_a_day_is_read_from_ods(read):
    cell = '<table:table-cell office:value-type="time" office:time-value="PT30H00M05S"/>'
    row = f"<table:table-row>{cell}{ods_cell(1)}</table:table-row>"
    assert read(ods(Data=[["took", "n"], row])).columns["took"].tolist() == [108_005]


@pytest.mark.parametrize(
    "cells", ["06:54|17:09", "4:15:52|0:03:23", "1:23.45|61:02.5", "-0:30|8:00"]
)
def test_a_time_is_written_as_its_column_writes_it(read, cells):
    values, table = column(read, cells.split("|"))
    assert "|".join(map(table.notations["x"].write, values)) == cells


def test_choosing_times_leaves_the_doubt_about_their_unit(read):
    _, table = column(read, ["18:25", "25:23", "DNF", "19:02"], kinds={"x": "time"})
    (doubt,) = table.doubts
    assert doubt.choices["Minutes and seconds"] == {"short_times": {"x": "m:ss"}}


def test_a_mark_for_a_missing_date_may_have_spaces_around_it(read):
    values, _ = column(read, ["2024-01-31", "1900-01-01 "], missing={"x": ["1900-01-01"]})
    assert values == [date(2024, 1, 31), None]


def test_the_century_can_be_set_where_there_is_no_doubt(read):
    values, _ = column(read, ["31/01/24", "15/02/12"], first_year={"x": 1900})
    assert values == [date(1924, 1, 31), date(1912, 2, 15)]


def test_a_point_can_mean_two_things_in_one_file(read):
    table = read("Motor;Preis\n1.2;14.912\n2.0;400\n1.6;20.270\n")
    assert table.columns["Motor"].tolist() == [1.2, 2, 1.6]
    assert table.columns["Preis"].tolist() == [14912, 400, 20270]
    assert [doubt.column for doubt in table.doubts] == ["Preis"]


def test_three_decimal_places_are_no_doubt_between_commas(read):
    assert column(read, ["101.280", "101.230"], ",")[1].notes == []


def test_one_odd_cell_far_down_a_column_settles_its_mark(read):
    values, table = column(read, ["1.234"] * 1001 + ["1.5"] + ["1.234"] * 1000, ";")
    assert (set(values), table.doubts) == ({1.234, 1.5}, [])


def test_a_typed_value_is_read_and_written_as_its_column_is(read):
    table = read("day;price;sex\n3/20/2024;1.250,50 €;Male\n1/2/2024;3,00 €;Male\n")
    day, price, sex = table.notations.values()
    assert read_cells(["7/4/2024"], day).tolist() == [date(2024, 7, 4)]
    assert read_cells(["1,250", "2.000 €"], price).tolist() == [1.25, 2000]
    assert read_cells([" male", "NA"], sex).tolist() == ["Male", None]
    assert (day.write(date(2024, 7, 4)), price.write(14912.5, 2)) == ("7/4/2024", "14.912,50 €")


def test_cells_and_headings_are_kept_as_written(read):
    table = read(",zip ,n\n0,00100,1\n1,00200,5\n")
    assert table.cells["zip"].tolist() == ["00100", "00200"]
    assert (table.headings["zip"], table.positions["zip"]) == ("zip ", 1)


def test_spellings_can_be_kept_apart(read):
    assert column(read, ["Rose", "rose", "Rose"], verbatim=["x"])[0] == ["Rose", "rose", "Rose"]

"""Finds how a column writes its numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treeplane.tables.cells import or_text, shape_of
from treeplane.tables.model import CellDoubt, ColumnRemarks, StoredNumber
from treeplane.tables.notation import DIGITS_IN_UNIT, LIMIT, Form, Numbers, form_of, plain, to_shape
from treeplane.tables.options import Options
from treeplane.tables.wording import quoted

OTHER_MARK = {".": ",", ",": "."}
MARK_NAMES = {".": "Decimal point", ",": "Decimal comma"}
# The mark in 0.125 is a decimal mark, because thousands never follow a lone zero.
FRACTION_BELOW_ONE = re.compile(r"(?<![\d.,' ])0([.,])\d{3}")
# People often write a symbol such as %, R$ or °C in only some cells, with no change of scale.
SYMBOL = re.compile(r"[A-Z]{0,2}\W[CF]?")


class Evidence:
    """What some cells of one column show about its notation.

    `proven_marks` are the decimal marks that some cell proves, as 2,5 proves the comma.
    """

    def __init__(self, cells: list[str]) -> None:
        text = plain("\0".join(cells))
        shapes = Counter(map(str.strip, to_shape(text).split("\0")))
        self.cells = cells
        self.forms = [
            (form, count) for shape, count in shapes.most_common() if (form := _form(shape))
        ]
        self.has_limits = any(LIMIT.match(shape) and _form(shape) for shape in shapes)
        self.proven_marks = {form.marks for form, _ in self.forms} & {".", ","}
        self.proven_marks |= set(FRACTION_BELOW_ONE.findall(text.replace("\0 ", "\0")))
        if StoredNumber in map(type, cells):
            self.proven_marks.add(".")
        # The mark in cells such as 1.234, where it could be for decimals or for thousands.
        self.ambiguous_mark = next(
            filter(None, (_ambiguous_mark(form) for form, _ in self.forms)), ""
        )

    def example(self) -> str:
        """Return the first cell that has the ambiguous mark."""
        return self.first_cell(_ambiguous_mark)

    def first_cell(self, test: Callable[[Form], object]) -> str:
        """Return the first cell whose form passes the test."""
        forms = ((cell, _form(shape_of(cell))) for cell in self.cells)
        return next(cell for cell, form in forms if form and test(form))

    def looks_grouped(self) -> bool:
        """Whether the ambiguous mark is probably for thousands, as in 12.500 beside 980."""
        if self.proven_marks or not self.ambiguous_mark:
            return False
        digits = re.findall(r"(\d+)(?:[.,](\d{3}))?", DIGITS_IN_UNIT.sub("", " ".join(self.cells)))
        bare = max((int(whole[:9]) for whole, rest in digits if not rest), default=0)
        marked = [(int(whole[:9]), rest) for whole, rest in digits if rest]
        padded = any(rest.endswith("0") for _, rest in marked)
        return 100 <= bare < 1000 and (padded or all(whole < bare for whole, _ in marked))


def _form(shape: str) -> Form | None:
    return form_of(LIMIT.sub("", shape))


def _ambiguous_mark(form: Form) -> str:
    return form.digits.strip("9' ")[:1] if len(form.marks) > 1 else ""


class Convention(NamedTuple):
    """How a file writes numbers. It decides for columns whose own cells are ambiguous."""

    separator: str | None
    proven_marks: set[str]  # the decimal marks that some column proves
    decimal: str  # the likelier decimal mark


def find_convention(samples: Iterable[list[str]], separator: str | None) -> Convention:
    """Let a sample of each numeric column vote on the file's decimal mark."""
    columns = list(map(Evidence, samples))
    votes = Counter(mark for column in columns for mark in sorted(column.proven_marks))
    proven_marks = set(votes)
    for column in columns:
        if separator != "," and column.looks_grouped():
            votes[OTHER_MARK[column.ambiguous_mark]] += 2
    usual = "," if separator == ";" else "."
    return Convention(separator, proven_marks, max(votes, key=votes.__getitem__, default=usual))


def _is_beyond_doubt(evidence: Evidence, convention: Convention) -> bool:
    """Whether the reading of an ambiguous mark agrees with everything else in the file.

    A point is treated with more care, because decimal points occur in files from any country.
    """
    mark, grouped, agreed = evidence.ambiguous_mark, evidence.looks_grouped(), {convention.decimal}
    if evidence.proven_marks:
        return False
    if mark != convention.decimal:
        return convention.proven_marks == agreed and (grouped or mark == ",")
    if mark == "." and convention.separator in (",", " ", "aligned", ";"):
        return not grouped and convention.separator != ";"
    return not grouped and convention.proven_marks == agreed


def find_numbers(
    name: str, evidence: Evidence, chosen: str | None, convention: Convention
) -> tuple[Numbers, ColumnRemarks]:
    """Return the column's notation, and remarks on what was assumed.

    The column's own cells decide the decimal mark. If they do not, the user's `chosen` mark
    decides, and then the file's convention.
    """
    notation, remarks = _find_unit(name, evidence)
    proven_marks, mark = evidence.proven_marks, evidence.ambiguous_mark
    if len(proven_marks) == 1:
        [decimal] = proven_marks
    else:
        decimal = chosen or ("." if proven_marks else convention.decimal)
    grouping = (
        form.digits.partition(decimal)[0] for form, _ in evidence.forms if decimal in form.marks
    )
    thousands = next(filter(None, (digits.strip("9")[:1] for digits in grouping)), "")
    notation = replace(notation, decimal=decimal, thousands=thousands)
    if len(proven_marks) > 1:
        remarks.append("some numbers have a decimal point and some a decimal comma")
    elif proven_marks == {","}:
        remarks.append("read the commas as decimal marks")
    if not mark or len(proven_marks) == 1 or chosen:
        return notation, remarks
    if _is_beyond_doubt(evidence, convention):
        role = "decimals" if mark == decimal else "thousands"
        if "," in (mark, decimal):
            remarks.append(f"read {quoted(mark)} as the mark for {role}")
    else:
        cell = evidence.example()
        readings = {
            each: f"{replace(notation, decimal=each).read(cell) or 0:.12g}"
            for each in (decimal, OTHER_MARK[decimal])
        }
        text = (
            "is ambiguous, as its mark could be for thousands or for decimals. "
            f"Read it as {readings[decimal]}; set the decimal mark if that is wrong"
        )
        choices: dict[str, Options] = {
            f"{MARK_NAMES[each]}: {value}": {"decimal": {name: each}}
            for each, value in readings.items()
        }
        remarks.append(CellDoubt(cell, text, choices))
    return notation, remarks


def _find_unit(name: str, evidence: Evidence) -> tuple[Numbers, ColumnRemarks]:
    """Return a notation with the column's unit or currency, and remarks on it.

    A word is a unit only if most cells have it, so one "5 plus" is not read as 5.
    """
    counts: Counter[str] = Counter()
    for form, count in evidence.forms:
        counts[form.unit] += count
    unit = max(filter(None, counts), key=counts.__getitem__, default="")
    if not unit or (unit.isalpha() and counts[unit] * 2 <= counts.total()):
        return Numbers(), []
    form = next(form for form, _ in evidence.forms if form.unit == unit)
    notation = Numbers(prefix=form.prefix, suffix=form.suffix)
    if unit == "%" and counts[""]:
        # A spreadsheet stores 12% as 0.12, which may stand beside a typed 50%.
        sizes = [
            (abs(size), "%" in cell) for cell in evidence.cells if (size := notation.read(cell))
        ]
        bare = [size for size, has_sign in sizes if not has_sign]
        marked = [size for size, has_sign in sizes if has_sign]
        if bare and marked and np.median(bare) < min(np.median(marked) / 8, 2):
            note = "read 50% as 0.5, as other cells are fractions"
            return replace(notation, hundredths=True), [note]
    remarks: ColumnRemarks = [f"read the numbers without their {quoted(unit)}"]
    if counts[""] and not SYMBOL.fullmatch(unit):  # such as 950 beside 1.2 M
        cell = evidence.first_cell(lambda form: form.unit == unit)
        text = "has a unit that other cells lack, so they may be on another scale"
        remarks.append(or_text(cell, text, name, "number"))
    return notation, remarks

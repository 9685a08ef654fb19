"""What a single cell looks like: missing, a number or a date."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from treeplane.tables.model import Cells

MISSING = frozenset(
    {"", "?", "-", "--", "–", "—", ".", "..", "NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "\\N"}
    | {"NaN", "nan", "NAN", "NaT", "null", "NULL", "Null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
)
# Among words these may well be categories.
MISSING_AMONG_VALUES = MISSING | {"None", "none", "na", "missing", "Missing", "unknown", "Unknown"}

DIGITS_TO_NINES = str.maketrans("012345678", "9" * 9)
NUMBER = re.compile(
    r"""(?P<open>\()? (?P<sign>[-+−–])?
    (?:(?P<currency>(?:[A-Z]{0,2}\$|[€£¥₹₩])\ ?) (?P<late_sign>[-−])?)?
    (?P<digits>[.,]?9(?:[9.,'’ ]{0,400}9)?\.?) (?P<exponent>[eE][-+]?9+)?
    (?P<unit>\ ?(?:[%‰$€£¥₹₩]|°[CF]?|[kcm]?m|[km]?g|ml|lbs?)|\ [^\W\d_]{1,7}(?:/[^\W\d_]{1,3})?)?
    (?P<close>(?(open)\)|-?))""",
    re.VERBOSE,
)
DIGITS_BY_DECIMAL_MARK = {
    ".": re.compile(r"(9*|9{1,3}([,'’ ]999)+|9{1,2}(,99)+,999)(\.9*)?"),
    ",": re.compile(r"(9*|9{1,3}([.'’ ]999)+)(,9+)?"),
}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"""(?: (?P<year_first>\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d{{4}}-(?:0[1-9]|1[0-2]))
    | (?P<year_last>\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d?[-/]\d\d?[-/]\d\d|\d\d\.\d\d\.\d\d)
    | (?P<named>(?:[a-z]{{3,9}},?\ )?(?:{DAY}[- /]{MONTH}|{MONTH}\ {DAY}),?[- /]\d\d(?:\d\d)?
        | {MONTH}[- ]\d{{4}}) )
    (?: (?:T|,?\ ) (?P<time>\d\d?:\d\d[\d:.]*(?:\ ?[ap]m)?(?:\ ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?))?) )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class NumberForm:
    """How a number is written. All cells of one shape, such as "$9,999.99", share a form."""

    decimal_marks: str  # the marks under which it is a number: "1,234" is one under both
    has_marks: bool
    negative: bool
    has_exponent: bool
    unit: str


@lru_cache(maxsize=4096)
def number_form(shape: str) -> NumberForm | None:
    match = NUMBER.fullmatch(shape.strip())
    if not match:
        return None
    digits = match["digits"]
    marks = "".join(mark for mark, rule in DIGITS_BY_DECIMAL_MARK.items() if rule.fullmatch(digits))
    unit = (match["currency"] or "").strip() + (match["unit"] or "").strip()
    negative = bool(match["close"] or match["late_sign"] or match["sign"] not in (None, "+"))
    if not marks or (match["exponent"] and (unit or match["close"])):
        return None
    return NumberForm(marks, bool(digits.strip("9'’ ")), negative, bool(match["exponent"]), unit)


def plain(text: str) -> str:
    """Without full-width characters and no-break spaces."""
    return unicodedata.normalize("NFKC", text)


def form_of(cell: str) -> NumberForm | None:
    return number_form(plain(cell).translate(DIGITS_TO_NINES))


def is_number(cell: str) -> bool:
    return form_of(cell) is not None


def is_date(cell: str) -> bool:
    return DATE.fullmatch(plain(cell).strip()) is not None


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_missing(cell: str) -> bool:
    return cell.strip() in MISSING_AMONG_VALUES


def sample_of(cells: Cells, size: int = 200) -> list[str]:
    """Cells that hold something, from all along a column."""
    step = len(cells) // size + 1
    found = [cell for cell in cells[::step] if not is_missing(cell)]
    if len(found) < 10 and step > 1:
        return [cell for cell in dict.fromkeys(cells) if not is_missing(cell)][:size]
    return found

"""Notations: each reads one cell of a column, and writes a value back in the same style.

An exported Python function includes the sections of this file that it needs. So the file imports
only the standard library, and no section uses another.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import cached_property, lru_cache
from math import isfinite
from numbers import Real
from typing import ClassVar, NamedTuple

# Maps full-width forms, other scripts' digits, and typeset spaces and signs to ASCII. A superscript
# such as ² is left alone, because it is not a digit of the number.
TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
TO_ASCII |= {zero + digit: 48 + digit for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
TO_ASCII |= str.maketrans("\xa0\u2009\u202f\u3000−–’￥٫٬", "    --'¥.,")
MISSING = re.compile(
    r"|[?:–—]|--?|\.\.?|NA|[Nn]/[Aa]|N\.A\.|n\.a\.|<NA>|\\N|NaN|nan|NAN|NaT|null|NULL|Null"
    r"|#[^a-z\s]{2,14}[!?]|#(NV|YOK|\w/\w)|Err:5\d\d"  # a spreadsheet's errors, in any language
)
# These mean missing among numbers or dates. In a column of text they may be categories.
MISSING_AMONG_VALUES = {"None", "none", "na", "missing", "Missing", "unknown", "Unknown"}


def plain(text: str) -> str:
    """Strip the text, and replace other forms of digits, spaces and signs with ASCII ones."""
    return (text if text.isascii() else text.translate(TO_ASCII)).strip()


def is_missing(cell: str) -> bool:
    return cell.strip() in MISSING_AMONG_VALUES or bool(MISSING.fullmatch(cell.strip()))


# Section: Numbers

TO_NINES = str.maketrans("012345678", "9" * 9)
# The digits in m2, kg/m3, m/s2 and l/100km. Only known units count, so 12 B3 is a code.
DIGITS_IN_UNIT = re.compile(
    r"((?<=[\d /])(?:[kcdmµμN]?m|ft|in|yd|mi)[23]|/s2|/100(?= ?(?:km|mi|m[lL]|g)))"
)
NUMBER = re.compile(
    r"""(?P<open>\()? (?:(?P<sign>[-+])\ *)?
    (?P<prefix>[A-Z]{0,2}[$¢-¥₠-₿฿]\ * | [^\W\d_]{1,3}\.?\ +)?
    (?: (?:(?P<late_sign>[-(])\ *)?
        (?P<digits>[.,]?9(?:[9.,' ]{0,400}9)?(?:[.,]--?|\.(?!\ ))?)
        (?P<exponent>[eE][-+]?9+)?
        (?P<end_sign>(?<=[.,]9)- | (?<=[.,]99)-)?  # as in 12.75-. A lone 2- may be a grade
        | -\ * )
    (?P<suffix>
        (?: \ ?(?:[%‰$¢-¥₠-₿℃一-힣]|°[CF]?|[kcm]?m[²³23]?|[km]?g|ml|lbs?)
          | \ [^\W\d_]{1,7}(?:[23]|\.)?
          | \ (?i:  # only known units have two words, so 221 Baker Street is an address
            (?:sq|square|cu|cubic)\.?\ ?
            (?:ft|feet|foot|in|inch(?:es)?|yd|yards?|mi|miles?|[kc]?m|met(?:er|re)s?)\.?
            | fl\.?\ ?oz\.? | mm\ Hg | deg\ [CF]))?
        (?:/(?:100\ ?)?[^\W\d_]{1,7}[23]?)?)  # per another unit, as in km/h and €/m2
    (?P<close>\))?""",
    re.VERBOSE,
)
CURRENCY = re.compile("[$¢-¥₠-₿฿]")
LIMIT = re.compile(r"^(?:[<>]=?|[≤≥]) *")  # a laboratory writes <0.5 for too little to measure
DIGITS_BY_DECIMAL_MARK = {
    ".": re.compile(r"(9*|9{1,3}([,' ]999)+|9{1,2}(,99)+,999)(\.9*|\.--?)?"),
    ",": re.compile(r"(9*|9{1,3}([.' ]999)+)(,9+|,--?)?"),
}


def to_shape(text: str) -> str:
    """Replace each digit with 9, except in a unit. So "85.5 m2" has the shape "99.9 m2"."""
    if not DIGITS_IN_UNIT.search(text):
        return text.translate(TO_NINES)
    parts = DIGITS_IN_UNIT.split(text)
    parts[::2] = [part.translate(TO_NINES) for part in parts[::2]]
    return "".join(parts)


class Form(NamedTuple):
    """The parts of a number. All cells of one shape share a form."""

    digits: str
    span: slice  # where the digits and the exponent are in the cell
    marks: str  # the decimal marks that make it a number; "9,999" allows both
    sign: str
    prefix: str
    suffix: str
    unit: str


@lru_cache(maxsize=4096)
def form_of(shape: str) -> Form | None:
    """Split a shape into its parts, or return None if it is not the shape of a number."""
    if not (match := NUMBER.fullmatch(shape)):
        return None
    part = match.groupdict("")
    digits, prefix, suffix = part["digits"], part["prefix"], part["suffix"]
    marks = "".join(mark for mark, rule in DIGITS_BY_DECIMAL_MARK.items() if rule.fullmatch(digits))
    unit = prefix.strip() + suffix.strip()
    if not marks or not (digits or unit) or shape.count("(") != shape.count(")"):
        return None
    if suffix.startswith("/") and not CURRENCY.search(prefix):  # $12/h is a rate, but 12/A is not
        return None
    if part["exponent"] and len(marks) > 1:  # 1.234e5 has no thousands
        marks = digits.strip("9' ")[:1] or marks
    start = match.start("digits")
    span = slice(start, start + len(digits.rstrip("-") + part["exponent"]))
    negative = digits and (
        part["close"] or part["late_sign"] or part["end_sign"] or part["sign"] == "-"
    )
    return Form(digits, span, marks, "-" if negative else "", prefix, suffix, unit)


@dataclass(frozen=True)
class Numbers:
    """How a column writes numbers: its decimal mark, thousands mark, and unit or currency."""

    kind: ClassVar = "number"
    decimal: str = "."  # used for an ambiguous cell, such as 1,250
    thousands: str = ""
    prefix: str = ""
    suffix: str = ""
    hundredths: bool = False  # whether 50% is 0.5
    missing: tuple[float, ...] = ()  # the numbers that mean missing, such as -99
    least: float = 0  # the smallest size, if the column has whole numbers with dots for thousands

    def read(self, cell: object) -> float | None:
        """Return the cell's number, or None if it is missing or cannot be read."""
        if isinstance(cell, Real):
            value: float | None = float(cell)
            # pandas reads 14.912 as a fraction, but in such a column it means 14,912.
            if self.least and isinstance(cell, float) and (cell % 1 or abs(cell) < self.least):
                value = round(cell * 1000, 6) if abs(cell) < 1000 else cell
        else:
            value = self._parse(LIMIT.sub("", plain(str(cell))))
        return (
            value if value is not None and isfinite(value) and value not in self.missing else None
        )

    def is_unfamiliar(self, cell: object) -> bool:
        """Whether a cell that can be read seems to follow other rules than its column does."""
        if self.suffix.strip() == "%" and not self.hundredths and "%" not in plain(str(cell)):
            return 0 < abs(self.read(cell) or 0) <= 1  # a workbook stores 80% as 0.8
        form = form_of(to_shape(LIMIT.sub("", plain(str(cell)))))
        if not form or not isinstance(cell, str):
            return False
        if len(form.marks) == 1:
            return form.marks != self.decimal
        return not set(form.digits) & {".", ","} <= {self.decimal, self.thousands}

    def _parse(self, text: str) -> float | None:
        form = form_of(to_shape(text))
        if not form or form.unit not in ("", self.prefix.strip() + self.suffix.strip()):
            return None
        digits = text[form.span] or "0"  # accountants write zero as a dash
        mark = self.decimal if self.decimal in form.marks else form.marks
        if digits[:2] in ("0.", "0,") and len(form.digits) == 5:  # no thousands follow a lone zero
            mark = digits[1]
        digits = digits.replace("," if mark == "." else ".", "").replace(",", ".")
        digits = form.sign + digits.replace(" ", "").replace("'", "")
        return float(Decimal(digits) / 100 if self.hundredths and form.unit else digits)

    def write(self, value: float | None, places: int | None = None) -> str:
        """Write a number in the column's style, with `places` decimals or else all of them."""
        if value is None or value != value:
            return ""
        exact = Decimal(repr(float(value))).scaleb(2 if self.hundredths else 0).normalize()
        text = format(exact, ",f" if places is None else f",.{places}f")
        marks = {ord(","): self.thousands, ord("."): self.decimal}
        return self.prefix + text.translate(marks) + self.suffix


# Section: Dates

MONTHS = "january february march april may june july august september october november december"
DAY, MONTH, YEAR = r"(\d\d?)(?:st|nd|rd|th|\.)?", r"([a-z]{3,9})\.?", r"(\d{4}|\d\d)"
ORDER_BY_PATTERN = {  # "" means that the column's own order decides
    r"(\d{4})[-/.年년] ?(\d\d?|[a-z]{3})[-/.月월] ?(\d\d?)[.日일]?": "ymd",
    r"(\d{4})-(\d\d)": "ym",
    rf"(\d\d?)[-/](\d\d?)[-/]{YEAR}": "",
    r"(\d\d?)\. ?(\d\d?)\. ?(\d{4})\.?": "",
    r"(\d\d)\.(\d\d)\.(\d\d)": "",
    rf"(?:[a-z]{{3,9}},? )?{DAY}[- /]?{MONTH},?[- /]?{YEAR}": "dmy",
    rf"(?:[a-z]{{3,9}},? )?{MONTH}[- ]{DAY},?[- /]{YEAR}": "mdy",
    rf"{MONTH}[- ](\d{{4}})": "my",
}
ZONES_BY_OFFSET = {  # hours ahead of UTC
    -10: "hst", -9: "akst", -8: "pst akdt", -7: "mst pdt", -6: "cst mdt", -5: "est cdt", -4: "edt",
    -3: "brt", 0: "z utc gmt wet", 1: "cet mez bst west wat", 2: "cest mesz eet sast",
    3: "eest msk eat", 5.5: "ist", 8: "sgt hkt awst", 9: "jst kst", 9.5: "acst", 10: "aest",
    10.5: "acdt", 11: "aedt", 12: "nzst", 13: "nzdt",
}  # fmt: skip
ZONES = {zone: hours for hours, zones in ZONES_BY_OFFSET.items() for zone in zones.split()}
TIME = re.compile(
    r"(?:t|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)?"
    rf" ?({'|'.join(ZONES)})? ?(?:([-+])(\d\d?):?(\d\d)?)?"
    r"(?: \([a-z ]+\))?(?=( \d{4})?$)"  # JavaScript spells out the zone; Unix puts the year last
)


@lru_cache(maxsize=4096)
def day_parts(text: str) -> tuple[tuple[str, ...], str]:
    """Split a lower-case date into its parts, and return their order if the date shows it."""
    for pattern, order in ORDER_BY_PATTERN.items():
        if match := re.fullmatch(pattern, text):
            return match.groups(), order
    return (), ""


@dataclass(frozen=True)
class Dates:
    """How a column writes dates, which may have times. A time with a zone becomes UTC."""

    kind: ClassVar = "date"
    order: str = "dmy"  # used for an ambiguous cell, such as 01/02/2024
    style: str = "{0:%Y-%m-%d}"
    counted: bool = False  # whether 20240131 and a spreadsheet's 45322 are dates
    first_year: int = 1969  # the earliest year that two digits can stand for

    def read(self, cell: object) -> datetime | None:
        """Return the cell's date and time, or None if it is missing or cannot be read."""
        text = plain(str(cell))
        with suppress(ValueError, OverflowError, KeyError):
            if self.counted and re.fullmatch(r"\d{1,7}(\.\d+)?", text) and float(text):
                return datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
            if (text[4:5] == "-" and text[7:8] == "-") or self.counted:
                with suppress(ValueError):
                    moment = datetime.fromisoformat(text.removesuffix(".0"))
                    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            return self._parse(text.lower())
        return None

    def is_unfamiliar(self, cell: object) -> bool:
        """Whether a cell needs an order, as 01/02/2024 does, and its column has none like it."""
        start = re.match(r"(\d\d?)([-/.]) ?(\d\d?)\2", plain(str(cell)))
        return bool(start and f"}}{start[2]}" not in self.style)

    def _parse(self, text: str) -> datetime:
        time = TIME.search(text)
        parts, order = day_parts(text[: time.start()] + text[time.end() :] if time else text)
        part = dict(zip(order or self.order, parts, strict=True))
        year, month = int(part["y"]), part["m"]
        if len(part["y"]) < 4:
            year = self.first_year + (year - self.first_year) % 100
        if month.isalpha():
            month = str([name.startswith(month) for name in MONTHS.split()].index(True) + 1)
        day = datetime(year, int(month), int(part.get("d", 1)))
        if not time:
            return day
        hour, minute, second, half, zone, sign, hours, minutes, _ = time.groups("0")
        if half in ("a", "p"):
            day = day.replace(hour=int(hour) % 12 + (12 if half == "p" else 0))
        else:
            day = day.replace(hour=int(hour))
        offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
        if sign not in ("-", "+"):
            offset = timedelta(hours=ZONES.get(zone, 0))
        seconds = timedelta(seconds=float(second.replace(",", ".")))
        return day.replace(minute=int(minute)) + seconds - offset

    def write(self, value: date | None, places: int | None = None) -> str:
        """Write a date in the column's style, followed by its time unless that is midnight."""
        if value is None:
            return ""
        time = str(value)[10:]
        return self.style.format(value) + ("" if time == " 00:00:00" else time)


# Section: Times

CLOCK = re.compile(
    r"""(?:(?P<days>-?\d{1,6})\ days?,?\ \+?)? (?P<minus>-)?
    (?P<first>\d{1,6}) : (?P<second>[0-5]\d) (?: : (?P<third>[0-5]\d))? (?P<fraction>[.,]\d+)?
    (?:\ ?(?P<half>[ap])\.?m\.?)?""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Times:
    """How a column writes times of day or durations. Both are read as a number of seconds."""

    kind: ClassVar = "time"
    short: str = "h:mm"  # or "m:ss": the meaning of a cell with two parts, such as 4:15
    with_seconds: bool = False  # whether the column writes three parts
    padded: bool = False  # whether it writes 06:54 for 6:54

    def read(self, cell: object) -> float | None:
        """Return the cell's number of seconds, or None if it is missing or cannot be read."""
        if not (match := CLOCK.fullmatch(plain(str(cell)))):
            return None
        part = match.groupdict("")
        hours, minutes, seconds = int(part["first"]), int(part["second"]), int(part["third"] or 0)
        if part["half"]:
            if hours > 12:
                return None
            hours = hours % 12 + (12 if part["half"] in "pP" else 0)
        elif not part["third"] and (part["fraction"] or self.short == "m:ss"):
            hours, minutes, seconds = 0, hours, minutes
        whole = hours * 3600 + minutes * 60 + seconds
        time = float(f"{part['minus']}{whole}.{part['fraction'][1:]}")
        return int(part["days"] or 0) * 86_400 + time

    def is_unfamiliar(self, cell: object) -> bool:
        """Whether a cell such as 4:15 lacks one of the three parts that its column writes."""
        return self.with_seconds and bool(re.fullmatch(r"-?\d+:\d\d", plain(str(cell))))

    def write(self, value: float | None, places: int | None = None) -> str:
        """Write a number of seconds in the column's style."""
        if value is None or value != value:
            return ""
        whole, _, fraction = f"{abs(value):.{6 if places is None else places}f}".partition(".")
        fraction = f".{fraction}".rstrip("0").rstrip(".")
        minutes, seconds = divmod(int(whole), 60)
        parts = [*divmod(minutes, 60), seconds]
        if self.short == "m:ss" and not self.with_seconds:
            parts = [minutes, seconds]
        elif not (self.with_seconds or seconds or fraction):
            parts.pop()
        text = ":".join(f"{part:02}" for part in parts) + fraction
        return ("-" if value < 0 else "") + (text if self.padded else text.removeprefix("0"))


# Section: Words


def trimmed(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()


def folded(word: str) -> str:
    """Return a key that is the same for "male" and "Male", but not for codes like "aa" and "Aa"."""
    key = " ".join(plain(word).casefold().removesuffix(".").split())
    everyday = word in (word.lower(), word.upper(), word.title(), word.capitalize())
    return key if everyday and (len(key) > 2 or key == "no") else word


@dataclass(frozen=True)
class Words:
    """How a column writes its categories."""

    kind: ClassVar = "text"
    words: tuple[str, ...] = ()  # each category in its commonest spelling
    verbatim: bool = False  # whether "male" and "Male" are different categories
    # The marks for a missing value, or None for the usual ones.
    missing: tuple[str, ...] | None = None
    nan: str | None = None  # a category, such as None, that pandas turns into NaN

    @cached_property
    def _spellings(self) -> dict[object, str]:
        spellings: dict[object, str] = {}
        for word in reversed(self.words):
            spellings[folded(word)] = word
            with suppress(ValueError):
                spellings[float(word)] = word  # pandas reads 00100 as the number 100
        return spellings

    def read(self, cell: object) -> str | None:
        """Return the cell's category in its usual spelling, or None if it is missing."""
        word = "" if cell is None else trimmed(str(cell))
        if cell is not None and not isinstance(cell, str):
            if word in ("nan", "<NA>", "NaT"):
                return self.nan
            key = word.lower() if word in ("True", "False") else cell
            word = self._spellings.get(key, word.removesuffix(".0"))
        if MISSING.fullmatch(word) if self.missing is None else word in ("", *self.missing):
            return None
        return word if self.verbatim else self._spellings.get(folded(word), word)

    def write(self, value: str | None, places: int | None = None) -> str:
        return value or ""

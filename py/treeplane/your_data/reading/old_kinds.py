"""Finds the columns that release 0.2.0 read as text, and that now have another kind.

The patterns here describe that release's reader, so they must not follow changes to today's.
"""

import re

from treeplane.tables import Table
from treeplane.tables.notation import is_missing, plain

NUMBER = re.compile(
    r"""\(? [-+]? ([A-Z]{0,2}[$¢-¥₠-₿฿]\ * | [^\W\d_]{1,3}\.?\ +)?
    ([-(]? [.,]?\d([\d.,' ]{0,400}\d)? ([.,]--?|\.(?!\ ))? ([eE][-+]?\d+)? | -\ *)
    (\ ?([%‰$¢-¥₠-₿℃一-힣]|°[CF]?|[kcm]?m[²³]?|[km]?g|ml|lbs?)
        | \ [^\W\d_]{1,7}(/[^\W\d_]{1,3}|\.)?)? \)?""",
    re.VERBOSE,
)
# A date with no time, or with a time that has no zone's name other than UTC and GMT.
DATE = re.compile(r"(?i)[^:]*(:[\d:.,]+ ?([ap]\.?m\.?)? ?(z|utc|gmt)?([-+][\d:]+)?)?")
MOST_STRAYS = 0.1  # the share of a column of numbers or dates that could be something else


def once_text(table: Table) -> list[str]:
    return [name for name, kind in table.kinds.items() if kind != "text" and _was_text(table, name)]


def _was_text(table: Table, name: str) -> bool:
    if table.kinds[name] == "time":  # That release had no such kind.
        return True
    pattern = NUMBER if table.kinds[name] == "number" else DATE
    cells = [plain(cell) for cell in table.cells[name] if not is_missing(cell)]
    strays = sum(not pattern.fullmatch(cell) for cell in cells)
    most_strays = MOST_STRAYS * len(cells)
    if len(cells) - strays >= 3:  # even a short column could have one
        most_strays = max(most_strays, 1)
    return strays > most_strays

"""Hands the page the files that the code wrote."""

from base64 import b64encode
from pathlib import Path

from treeplane.pictures import count
from treeplane.runner.output import Output

MOST_FILES = 20
MOST_MEGABYTES = 50

Stamps = dict[Path, tuple[int, int]]


def stamps(folder: Path) -> Stamps:
    """When each file last changed, and its size."""
    stats = {path: path.stat() for path in folder.rglob("*") if path.is_file()}
    return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()}


def offer(folder: Path, before: Stamps, output: Output) -> None:
    now = stamps(folder)
    written = sorted(path for path in now if now[path] != before.get(path))
    room, offered = MOST_MEGABYTES * 1_000_000, 0
    for path in written:
        size = now[path][1]
        if size <= room and offered < MOST_FILES:
            room, offered = room - size, offered + 1
            content = b64encode(path.read_bytes()).decode()
            output.send("file", name=path.relative_to(folder).as_posix(), size=size, base64=content)
    if left_out := len(written) - offered:
        output.note(
            f"Not offered for download: {count(left_out, 'file')}. A run can hand over "
            f"{MOST_FILES} files, and {MOST_MEGABYTES} MB in all."
        )

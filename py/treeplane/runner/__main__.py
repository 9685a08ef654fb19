"""The build's way in: `python -m treeplane.runner FILE` runs the request on standard input.

The outputs go to FILE, where nothing that the code prints or starts can mix with them.
"""

import json
import sys
from pathlib import Path
from typing import Any

from treeplane.host import Host
from treeplane.runner import run

if __name__ == "__main__":
    outputs: list[dict[str, Any]] = []
    destination = Path(sys.argv[1])
    run(json.load(sys.stdin), Host(outputs.append))
    destination.write_text(json.dumps(outputs, allow_nan=False))

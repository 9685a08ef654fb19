"""The command line, on the whole course."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from tools.assets import ROOT

COMMANDS = {
    "`treeplane build`, first time": ["treeplane", "build"],
    "`treeplane build`, again": ["treeplane", "build"],
    "`treeplane bundle`": ["treeplane", "bundle"],
    "`treeplane new`": ["treeplane", "new", "mine"],
    "`make assets`, with no change": [sys.executable, "-m", "tools.assets"],
}


def main():
    print("| Command | Time |\n|---|--:|")
    with TemporaryDirectory() as folder:
        for name, command in COMMANDS.items():
            ours = command[0] == "treeplane"
            cache = {"XDG_CACHE_HOME": folder} if ours else {}
            start = time.perf_counter()
            subprocess.run(
                command,
                cwd=folder if ours else ROOT,
                env=os.environ | cache,
                check=True,
                capture_output=True,
            )
            print(f"| {name} | {time.perf_counter() - start:.1f} s |")

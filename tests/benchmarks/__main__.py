"""Runs the benchmarks named, or all of them. Each is a module here with a `main()`."""

import os
import sys
from importlib import import_module
from pathlib import Path

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"

for topic in sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py")):
    if main := getattr(import_module(f"tests.benchmarks.{topic}"), "main", None):
        print(f"\n## {topic}\n", flush=True)
        main()

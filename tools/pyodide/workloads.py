"""Pack -> work whose imports it should hold. An earlier pack keeps what both need."""

from importlib import import_module
from pkgutil import walk_packages


def course() -> None:
    import numpy.random  # noqa: F401

    import treeplane.late_imports

    for module in walk_packages(treeplane.__path__, "treeplane."):
        if not any(part in module.name for part in (".site", ".tables", ".your_data")):
            import_module(module.name)


def tables() -> None:
    import_module("charset_normalizer").from_bytes("café, thé".encode("cp1252")).best()
    import_module("dateutil.parser").parse("1 May 2020")


def workbooks() -> None:
    import_module("openpyxl")


WORKLOADS = {"start": course, "tables": tables, "workbooks": workbooks}

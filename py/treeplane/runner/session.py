"""The environment of one run: a new namespace, a temporary folder, and streams to the page."""

import ast
import atexit
import builtins
import linecache
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NoReturn, Self

import numpy as np

from treeplane.host import Host
from treeplane.runner import integers, libraries, stand_ins
from treeplane.runner.display import SHOW, display, show_cell_values
from treeplane.runner.errors import EARLIER, OWN, failure, warning_text
from treeplane.runner.files import Files
from treeplane.runner.messages import NeedsNewPython
from treeplane.runner.notebook import Shell, parse
from treeplane.runner.output import Output, Reader, Writer, print_at_once


class Session:
    """A context in which to run a learner's code. On exit, the interpreter's settings are reset."""

    def __init__(self, host: Host, sources: Sequence[str] = (), served: Sequence[str] = ()) -> None:
        """`served` names the site's real libraries. `sources` are searched for imports of those."""
        self._sources, self._served = sources, served
        self.output = Output(host.emit)
        self.failed = False
        self._main = ModuleType("__main__")
        self.names = vars(self._main)
        self._host = host
        self._earlier_blocks = 0
        self._patched_names: set[str] = set()  # whose attributes the code assigns to
        self._needs_new_python = False

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            self.folder = Path(undo.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            for name, content in self._host.files.items():
                (self.folder / Path(name).name).write_bytes(content)
            undo.enter_context(chdir(self.folder))
            self.files = undo.enter_context(Files(self.folder))
            undo.callback(sys.modules.update, _forget_logging())
            undo.enter_context(integers.as_on_a_laptop(self.folder))
            undo.enter_context(np.printoptions())
            undo.enter_context(np.errstate(**np.geterr()))
            undo.enter_context(warnings.catch_warnings())
            warnings.showwarning = self._show_warning
            self._become_main(undo)
            self.libraries = undo.enter_context(
                libraries.serving(self._served, self._sources, self._host.emit, self.output)
            )
            self._stand_ins = undo.enter_context(stand_ins.serving(self.output.show))
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self.end_program()
        self._undo.close()
        if self._stand_ins.note:
            self.output.note(self._stand_ins.note, stand_ins.MANUAL)
        if self._needs_new_python:
            self._host.emit(NeedsNewPython(kind="spent"))

    def end_program(self) -> None:
        """Free the code's memory, and close the logs and files that it left open."""
        if logging := _forget_logging().get("logging"):
            logging.shutdown()
            atexit.unregister(logging.shutdown)
        self._drop_names()
        self.files.close()

    def _drop_names(self) -> None:
        self._needs_new_python |= any(
            _is_library(self.names.get(name)) for name in self._patched_names
        )
        self.names.clear()

    def execute(
        self,
        source: str,
        *,
        earlier: bool = False,
        names: dict[str, Any] | None = None,
        transform: Callable[[ast.Module], None] | None = None,
    ) -> Any:
        """Run code, and return the value of its last line if that is an expression.

        Set `earlier` for code from outside the learner's editor, so that no line is marked there.
        `transform` may change the syntax tree in place before it runs.
        """
        file = OWN
        if earlier:
            self._earlier_blocks += 1
            file = f"{EARLIER} {self._earlier_blocks}"
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[file] = len(source), None, lines, file

        module = parse(source, file)
        show_cell_values(module, source)
        self._patched_names.update(_patched_names(module))
        if transform:
            transform(module)
        module = integers.rewritten(module)
        # A final expression is compiled separately, so that `eval` can give its value.
        last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
        ending = module.body[-1] if module.body else None
        if isinstance(ending, ast.Expr):
            last.body = ending.value
            module.body.pop()
        statements, expression = compile(module, file, "exec"), compile(last, file, "eval")
        names = self.names if names is None else names
        exec(statements, names)
        return eval(expression, names)

    def show(self, value: Any = None) -> None:
        """Show the open figures and then `value`, as a notebook does at the end of a cell."""
        stand_ins.open_figures.show_all()
        libraries.show_figures(value)
        display(value, self.output)

    def _display(self, *values: Any) -> None:
        for value in values:
            display(value, self.output)

    def report(self, error: BaseException) -> None:
        """Show why the code ended early."""
        if isinstance(error, SystemExit) and error.code in (None, 0):
            self.output.note("The program ended at exit().")
            return
        self.failed = True
        if isinstance(error, ImportError):
            self.libraries.request_missing()
        if isinstance(error, MemoryError):
            self._needs_new_python = True
            self._drop_names()  # This frees the memory that the report needs.
        self.output.send(failure(error, self.folder))

    def _become_main(self, undo: ExitStack) -> None:
        """Make the code the `__main__` module, with its own built-in functions and streams."""
        self.names["__file__"] = str(self.folder / "main.py")
        undo.callback(vars(builtins).update, vars(builtins).copy())
        vars(builtins).update(print=print_at_once, exit=_exit, quit=_exit)
        vars(builtins)[SHOW] = self.show
        vars(builtins)["display"] = self._display
        # If this were a built-in function, libraries would take it as the sign of a notebook.
        self.names["get_ipython"] = Shell
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(self._forget_own_modules, set(sys.modules))
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = self._main
        settings = {
            "stdout": Writer(self.output, "text"),
            "stderr": Writer(self.output, "warning"),
            "stdin": Reader(self.output, self._host.ask),
            "argv": ["main.py"],
            "path": [*sys.path, str(self.folder)],
            "dont_write_bytecode": True,
        }
        undo.callback(vars(sys).update, {name: getattr(sys, name) for name in settings})
        vars(sys).update(settings)

    def _forget_own_modules(self, before: set[str]) -> None:
        """Unload the modules and packages that the code imported from its own folder."""
        own = {path.stem for path in self.folder.glob("*")}
        for name in sys.modules.keys() - before:
            top = name.partition(".")[0]
            if top in own and self.folder.name in repr(getattr(sys.modules[name], "__spec__", "")):
                del sys.modules[name]

    def _show_warning(self, *warning: Any, **_: Any) -> None:
        message, category, file, line = warning[:4]
        self.output.write(warning_text(str(message), category, file, line, self.folder), "warning")


def _forget_logging() -> dict[str, ModuleType]:
    """Unload the `logging` package, and return its modules.

    Each run imports it again, since handlers from an earlier run would disable `basicConfig`.
    """
    names = [name for name in sys.modules if name.partition(".")[0] == "logging"]
    return {name: sys.modules.pop(name) for name in names}


def _patched_names(module: ast.Module) -> Iterator[str]:
    """Yield each name whose attributes the code sets or deletes.

    For example, the mistake `np.random.seed = 1` gives `np`. It would break every later run.
    """
    for node in ast.walk(module):
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            while isinstance(node, ast.Attribute):
                node = node.value
            if isinstance(node, ast.Name):
                yield node.id


def _is_library(value: object) -> bool:
    is_foreign_class = isinstance(value, type) and value.__module__ != "__main__"
    return is_foreign_class or isinstance(value, ModuleType)


def _exit(code: object = None) -> NoReturn:
    """Replace the built-in `exit`, which closes stdin and exists only if `site` was imported."""
    raise SystemExit(code)

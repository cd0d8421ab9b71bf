"""`%%prolog` and `%prolog`, which `%load_ext ariane` gives to IPython."""

from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, magics_class, no_var_expand
from IPython.core.magic_arguments import argument, magic_arguments, parse_argstring
from IPython.display import display

from ariane.prolog.api import Prolog
from ariane.prolog.cells import Cells, Options
from ariane.view import Trace
from ariane.view.forms.html import framed
from ariane.view.language import LANGUAGES

_DEFAULTS = Options()


@magics_class
class PrologMagics(Magics):
    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self._cells = Cells(_show)
        self._cell_id: str | None = None
        shell.events.register("pre_run_cell", self._note_cell)

    @no_var_expand
    @magic_arguments()
    @argument("name", nargs="?", help="Cells of one name replace each other.")
    @argument("--limit", type=int, default=_DEFAULTS.limit, help="Answers to each query.")
    @argument("--timeout", type=float, default=_DEFAULTS.timeout, help="Seconds for each query.")
    @argument("--tree", action="store_true", help="Show the resolution tree of each query.")
    @argument("--lang", choices=LANGUAGES, default=_DEFAULTS.lang, help="That of the trees.")
    @line_cell_magic
    def prolog(self, line: str, cell: str | None = None) -> Prolog | None:
        """Load a cell of clauses, in place of its earlier ones, and answer its ?- queries.

        `%prolog Goal` asks one query, and `engine = %prolog` gives the cells' engine to Python.
        """
        if cell is None:
            if not line.strip():
                return self._cells.prolog
            self._cells.ask(line.strip().removeprefix("?-").lstrip(), _DEFAULTS)
            return None
        given = parse_argstring(self.prolog, line)
        if not (given.limit > 0 and given.timeout > 0):
            raise UsageError("--limit and --timeout must be above 0")
        options = Options(given.limit, given.timeout, given.tree, given.lang)
        # The first line is the magic's own.
        self._cells.run(f"\n{cell}", given.name or self._cell_id, options)
        return None

    def _note_cell(self, about: Any) -> None:
        """JupyterLite leaves the cell's id in the kernel's request, and does not pass it on."""
        kernel: Any = getattr(self.shell, "kernel", None)
        request = kernel.get_parent().get("metadata", {}) if hasattr(kernel, "get_parent") else {}
        self._cell_id = about.cell_id or request.get("cellId")


def _show(trace: Trace, lang: str, blank: bool) -> None:
    page = framed(trace.render("html", lang=lang, blank=blank))
    bundle = {"text/html": page, "text/plain": trace.render("text", lang=lang, blank=blank)}
    display(bundle, raw=True)

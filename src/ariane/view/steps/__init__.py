"""The textbook's tables of steps, worked out from a record."""

from ariane.view.language import language
from ariane.view.record import Record, Search
from ariane.view.steps import and_or, games, graphs, paths, plain
from ariane.view.steps.table import Sheet, Steps, Table
from ariane.view.wording import TABLE

__all__ = ["Steps", "Table", "steps_of"]


def steps_of(record: Record, blank: bool, lang: str) -> Steps:
    with language(lang):
        sheet = Sheet(record if lang == "en" else record.translated(), blank)
        return Steps([_table(sheet, search) for search in sheet.record.searches], lang)


def _table(sheet: Sheet, search: Search) -> Table:
    if search.blank or not search.nodes:
        return plain.table(sheet, search)
    if search.kind == "game":
        return games.table(sheet, search)
    if search.kind == "andor":
        return and_or.table(sheet, search)
    if search.kind == "path" and "frontier" in search.nodes[0].facts:
        return paths.table(sheet, search)
    if TABLE in search.nodes[0].facts:
        return graphs.table(sheet, search)
    return plain.table(sheet, search)

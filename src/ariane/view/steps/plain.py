"""The table of any other search: a row for each node, and a column for each fact."""

from ariane.base import Outcome, Phrase
from ariane.view.language import tr, translated
from ariane.view.record import Node, Search
from ariane.view.steps.table import Sheet, Table, fact
from ariane.view.style import printable
from ariane.view.wording import LINKS, TABLE, name_of

_UNSAID = (*LINKS, TABLE, "chosen", "counted", "frontier")
_OUTCOMES = {
    Outcome.SOLUTION: Phrase("solution"),
    Outcome.FAILURE: Phrase("failure"),
    Outcome.PRUNED: Phrase("pruned"),
    Outcome.REPEATED: Phrase("met again"),
    Outcome.UNFINISHED: Phrase("goes on"),
}


def table(sheet: Sheet, search: Search) -> Table:
    met = (name for node in search.nodes for name in node.facts if _is_set(node, name))
    names = [name for name in dict.fromkeys(met) if name not in _UNSAID]
    if search.kind == "prolog":  # whether a blank has a column for cuts must tell nothing
        usual = ["clause", "unifier", "goals"]
        names = usual + [name for name in names if name not in usual and not sheet.blank]
    headings = [
        text if len(text) < 2 else text[0].upper() + text[1:] for text in map(name_of, names)
    ]
    steps = {node.number: str(step) for step, node in enumerate(search.nodes)}

    def row(node: Node) -> tuple[str, ...]:
        outcome = translated(_OUTCOMES[node.outcome]) if node.outcome else ""
        parent = "" if node.parent is None else steps[node.parent]
        label, facts = printable(node.label), [fact(node, name) for name in names]
        if node is search.nodes[0] and sheet.blank:
            given = [fact(node, name) if name == "goals" else "" for name in names]
            return (steps[node.number], parent, label, *given, "")
        if search.kind == "calls":  # as in the blank tree, only the results are to be found
            return (steps[node.number], parent, label, *sheet.answers(*facts, outcome))
        return (steps[node.number], *sheet.answers(parent, label, *facts, outcome))

    number = "#" if tr("Step") in headings else tr("Step")
    columns = (number, tr("Parent"), tr("Branch"), *headings, tr("Outcome"))
    return sheet.table(search, columns, map(row, search.nodes), range(2, len(columns) - 1))


def _is_set(node: Node, name: str) -> bool:
    return node.facts[name] is not None and node.facts[name] is not False

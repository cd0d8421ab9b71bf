"""Writes the second half of docs/commands.md: `python -m tests.cli.reference`."""

import inspect
import re

import click

from ariane.cli.options import SHARED
from tests.cli.walking import NODES
from tests.support import ROOT

PAGE = ROOT / "docs/commands.md"
MARKER = "<!-- From here on, `python -m tests.cli.reference` writes this page. -->\n"
TREE = ("--tree", "--steps", "--blank", "--lang", "--tree-limit")


def page():
    head = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    links = (f"[{node.name}](#{node.name})" for node in NODES if len(node.path) == 1)
    blocks = [MARKER, "## The commands\n", " ·\n".join(links) + "\n"]
    return head + "\n".join(blocks + [block for node in NODES[1:] for block in _blocks(node)])


def _blocks(node):
    context = click.Context(node.command, info_name=f"ariane {node.name}")
    usage = " ".join(node.command.collect_usage_pieces(context)).replace("[OPTIONS] ", "")
    yield f"{'#' * min(4, 2 + len(node.path))} {node.name}\n"
    if not isinstance(node.command, click.Group):
        yield f"`{f'ariane {node.name} {usage}'.removesuffix(' [OPTIONS]')}`\n"
    for paragraph in inspect.cleandoc(node.command.help).split("\n\n"):
        if not paragraph.startswith("\b"):
            yield f"{_escaped(paragraph)}\n"
        elif not paragraph.startswith("\b\nExample"):
            yield f"```text\n{paragraph[2:]}\n```\n"
    options = list(dict.fromkeys(node.options.values()))
    shared = [option for option in options if _is_shared(node, option)]
    if rows := [_row(option, context) for option in options if option not in shared]:
        yield "\n".join(["| Option | Meaning |", "|---|---|", *rows, ""])
    if shared:
        yield f"Shared options: {' '.join(f'`{option.opts[0]}`' for option in shared)}.\n"
    for name, title in (("--method", "Methods"), ("--solver", "Solvers")):
        if name in node.options:
            yield f"{title}: {', '.join(f'`{c}`' for c in node.options[name].type.choices)}.\n"
    if not isinstance(node.command, click.Group):  # a group's are those of its commands
        yield "\n".join(["```sh", *node.examples, "```\n"])


def _is_shared(node, option):
    name = option.opts[0]
    if name == "--encoding":
        return True
    if name in TREE:
        return "--tree-limit" in node.options
    return name in SHARED and option.help == SHARED[name]["help"] and not option.show_default


def _row(option, context):
    spelling = ", ".join(option.opts + option.secondary_opts)
    if not option.is_flag:
        choices = getattr(option.type, "choices", ())
        spelling += " " + ("|".join(map(str, choices)) or option.make_metavar(context))
    meaning = _escaped(option.help)
    if option.show_default:
        meaning += f" Default: `{option.default}`."
    meaning += " Required." * option.required + " May be repeated." * option.multiple
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{spelling}`", meaning)) + " |"


def _escaped(text):
    return re.sub(r"[*~$<]", r"\\\g<0>", text)


def promises(text):
    """Each command of a page, alone and with each of its options, choices, methods and solvers."""
    found = set()
    for name, body in re.findall(r"^###+ (.*)\n((?:(?!###).*\n)*)", text, re.MULTILINE):
        found.add(name)
        rows = re.findall(r"^\| `(.*?)` \|", body, re.MULTILINE)
        lists = re.findall(r"^(?:Shared options|Methods|Solvers): (.*)", body, re.MULTILINE)
        words = re.findall(r"-[-\w]+|\b[a-z][-\w]*", " ".join(rows + lists))
        found.update(f"{name} {word}" for word in words)
    return found


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

"""Starts a machine: gives it Python's services, and the part of the system written in Prolog."""

import os

from ariane._core.prolog import Machine
from ariane.base.errors import InputError
from ariane.prolog.context import Context
from ariane.prolog.devices import Devices
from ariane.prolog.exports import shipped_text
from ariane.prolog.syntax.reader import BadSyntax, Reader
from ariane.prolog.syntax.services import SERVICES, teach_syntax

_BOOT = os.path.join(os.path.dirname(__file__), "boot")


def connect(engine: Context) -> None:
    devices = engine.state(Devices)
    engine.machine.services = {
        **SERVICES,
        "read_device": devices.read,
        "write_device": devices.write,
        "close_device": devices.close,
    }


def boot(machine: Machine) -> None:
    """The files have no grammar rules, and no directive but meta_predicate/1 with a list."""
    teach_syntax(machine)
    for name in sorted(name for name in os.listdir(_BOOT) if name.endswith(".pl")):
        try:
            with Reader(shipped_text(os.path.join(_BOOT, name)), machine) as reader:
                while directive := reader.load("system", 0, "clauses"):
                    for head in directive.args[0].args[0]:
                        meta = "".join(map(str, head.args))
                        machine.declare_meta("system", head.name, len(meta), meta)
        except BadSyntax as error:
            raise InputError(f"syntax error: {error.problem}", name, error.line) from None

import ast
from types import ModuleType

import pytest

from ariane import _core
from tests.support import ROOT

SUBMODULES = [name for name, value in vars(_core).items() if isinstance(value, ModuleType)]


def declared(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.AnnAssign):
            yield node.target.id, node
        elif isinstance(node, ast.Assign):
            yield node.targets[0].id, node


def public(names):
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize("name", SUBMODULES)
def test_the_stub_declares_what_the_extension_defines(name):
    module = getattr(_core, name)
    stub = dict(declared(ast.parse((ROOT / f"src/ariane/_core/{name}.pyi").read_text()).body))
    assert public(stub) == public(vars(module))
    for class_name in public(stub):
        if isinstance(stub[class_name], ast.ClassDef):
            members = public(dict(declared(stub[class_name].body)))
            assert members == public(vars(getattr(module, class_name))), class_name

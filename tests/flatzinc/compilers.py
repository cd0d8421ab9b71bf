"""Two MiniZincs that use our library: the installed program, and the makers' current npm package.

`solutions` flattens a model for ariane and solves it. The installed program's `reference` has
Gecode solve the standard decompositions. Both return each solution's printed values, sorted.
"""

import io
import json
import os
import re
import subprocess
from pathlib import Path

from ariane.cp import flatzinc
from tests.support import missing, program

_LIBRARY = Path(flatzinc.__file__).with_name("mznlib")


def _split(output):
    *solutions, ending = output.split("-" * 10 + "\n")
    assert ending == ("==========\n" if solutions else "=====UNSATISFIABLE=====\n")
    return sorted(map(_assignments, solutions))


def _assignments(solution):
    """Scalars by name, then arrays, whose index sets and names depend on who prints them."""
    bare = re.sub(r"array\dd\(.*?\[|-?\d+:", "", solution)
    found = re.findall(r"(\w+) = (.*?);", bare, re.DOTALL)
    entries = [(re.findall(r"-?\w+", values), name) for name, values in found]
    return [values for values, _ in sorted(entries, key=lambda e: (len(e[0]), e[1]))]


class Installed:
    def __init__(self, folder):
        self.folder, self.executable = folder, program("minizinc")
        flatzinc.install(folder)

    def run(self, model, *options, solver=("ariane",)):
        (self.folder / "model.mzn").write_text(model)
        return subprocess.run(
            [self.executable, "--solver", *solver, *options, "model.mzn"],
            cwd=self.folder,
            env=os.environ | {"MZN_SOLVER_PATH": str(self.folder)},
            capture_output=True,
            text=True,
        )

    def solutions(self, model):
        ran = self.run(model, "-a", "--fzn", "model.fzn")
        assert ran.returncode == 0, ran.stderr
        self.flat = (self.folder / "model.fzn").read_text()
        return _split(ran.stdout)

    def reference(self, model):
        ran = self.run(model, "-a", solver=("gecode", "-G", "std"))
        assert ran.returncode == 0, ran.stderr
        return _split(ran.stdout)


class Current:
    """It runs as WebAssembly and cannot start a solver, so the steps of a run are taken here."""

    def __init__(self, folder):
        modules = subprocess.check_output([program("npm"), "root", "--global"], text=True)
        dist = Path(os.environ.get("MINIZINC_DIST") or Path(modules.strip(), "minizinc/dist"))
        if not dist.exists():
            missing("the current MiniZinc is not installed: npm install --global minizinc")
        configuration = json.loads(flatzinc.install(folder).read_text(encoding="utf-8"))
        self.files = {f"mznlib/{path.name}": path.read_text() for path in _LIBRARY.iterdir()}
        self.files["ariane.msc"] = json.dumps(configuration | {"mznlib": "/minizinc/mznlib"})
        self.node = subprocess.Popen(
            [program("node"), Path(__file__).with_name("current_minizinc.cjs"), dist],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def close(self):
        self.node.communicate()

    def solutions(self, model):
        request = {
            "args": ["--solver", "ariane.msc", "--compile", "model.mzn"],
            "files": self.files | {"model.mzn": model},
            "outputFiles": ["model.fzn"],
        }
        print(json.dumps(request), file=self.node.stdin, flush=True)
        reply = json.loads(self.node.stdout.readline())
        assert reply["code"] == 0, reply.get("stderr") or reply
        self.flat, output = reply["outputFiles"]["model.fzn"], io.StringIO()
        flatzinc.solve(io.StringIO(self.flat), output, flatzinc.Options(all_solutions=True))
        return _split(output.getvalue())

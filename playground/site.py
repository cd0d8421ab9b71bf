"""Builds the static site from the wheel. It runs on the tools' own Python, as wheel.py does."""

import gzip
import json
import shutil
import subprocess
from string import Template
from typing import Any

from playground import catalogue, licences, packages
from playground.places import HERE, PACKAGES, PAGE, PYODIDE, SITE, WHEELS
from playground.publishing import add, write_entrance
from playground.runtime import output_of

_THEME = """
from ariane.view.style import DARK, LIGHT, MONO, SANS
light, dark = ("".join(f"--{n}:{c};" for n, c in theme.items()) for theme in (LIGHT, DARK))
print(f":root{{{light}--sans:{SANS};--mono:{MONO}}}")
print(f"@media (prefers-color-scheme:dark){{:root{{{dark}}}}}")
"""


def main() -> None:
    (wheel,) = WHEELS.glob("*.whl")
    packages.install(wheel)
    shutil.rmtree(SITE, ignore_errors=True)
    (SITE / "files").mkdir(parents=True)
    shutil.copy(wheel, SITE)
    data = {"downloads": _downloads(), "groups": _groups()}
    style = output_of(_THEME, [PACKAGES]).encode() + _bundled("style.css")
    template = Template((PAGE / "index.html").read_text().replace('"$site"', "$site"))
    page = template.safe_substitute(
        site=json.dumps(data).replace("<", "\\u003c").replace("$", "\\u0024"),
        script=add("page.js", _bundled("main.js", "--format=esm")),
        style=add("style.css", style),
        icon=add("icon.svg", (PAGE / "icon.svg").read_bytes()),
        licences=add("licences.txt", licences.text().encode("utf-8-sig")),
        release=wheel.name.split("-")[1],
        wheel=wheel.name,
    )
    write_entrance(SITE, page)
    size = sum(path.stat().st_size for path in (SITE / "files").iterdir())
    print(f"The site is in {SITE}. A visitor downloads {size / 1e6:.1f} MB.")


def _bundled(name: str, *options: str) -> bytes:
    esbuild = HERE / "node_modules" / "@esbuild"
    (program,) = esbuild.glob("*/bin/esbuild")
    return subprocess.check_output(
        [program, PAGE / name, "--bundle", "--minify", "--log-level=error", *options]
    )


def _downloads() -> dict[str, Any]:
    """What the worker needs. Named .bin, it passes through any server as it is."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text()) | {"packages": {}}
    script = "text/javascript"
    files = {
        "worker.js": (_bundled("worker.js", "--external:node:*", "--external:ws"), script),
        "pyodide.asm.js": ((PYODIDE / "pyodide.asm.js").read_bytes(), script),
        "pyodide.asm.wasm": ((PYODIDE / "pyodide.asm.wasm").read_bytes(), "application/wasm"),
        "pyodide-lock.json": (json.dumps(lock).encode(), ""),
        "python_stdlib.zip": (packages.standard_library(), ""),
        "packages": (packages.archive(), ""),
    }
    downloads = {}
    for name, (content, kind) in files.items():
        packed = gzip.compress(content, 6, mtime=0)
        address = add(f"{name.replace('.', '-')}.bin", packed)
        downloads[name] = {"address": address, "size": len(packed), "type": kind}
    return downloads


def _groups() -> list[dict[str, Any]]:
    def entry(example: catalogue.Example) -> dict[str, Any]:
        fields = ("id", "language", "name", "text", "query", "glimpse")
        picture = example.picture and add(example.picture.name, example.picture.read_bytes())
        return {name: getattr(example, name) for name in fields} | {"picture": picture}

    return [
        {"name": group.name, "examples": list(map(entry, group.examples))}
        for group in catalogue.groups()
    ]


if __name__ == "__main__":
    main()

"""Builds the wheel for Pyodide. It runs on the tools' own Python, of Pyodide's minor version."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from playground.places import HERE, ROOT, TOOLS, WHEELS, WORK
from playground.runtime import output_of

_SETTING = re.compile(r"^(?:#define (\w+) .*|/\* #undef (\w+) \*/)$", re.MULTILINE)


def main() -> None:
    target = json.loads(
        output_of("import json, sysconfig; print(json.dumps(sysconfig.get_config_vars()))")
    )
    if target["VERSION"] != sysconfig.get_python_version():
        sys.exit(f"Pyodide has Python {target['VERSION']}, so the tools in {TOOLS} must too.")
    emscripten = (TOOLS / "bin" / "emcc").resolve().parent
    environment = os.environ | {
        "PATH": f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "EMSCRIPTEN": str(emscripten),
        "SETUPTOOLS_EXT_SUFFIX": target["EXT_SUFFIX"],
    }
    # Installers know the platform by its first name or by its standard one, PEP 783's.
    python = f"cp{target['py_version_nodot']}"
    tags = [
        f"{python}-{python}-{platform}_{target['PYODIDE_ABI_VERSION']}_wasm32"
        for platform in ("pyemscripten", "pyodide")
    ]
    settings = {
        "build-dir": WORK / "objects",
        "wheel.tags": ";".join(tags),
        "install.strip": "false",
        "cmake.toolchain-file": HERE / "pyodide.cmake",
        "cmake.define.Python_INCLUDE_DIR": _headers(target),
        "cmake.define.nanobind_DIR": Path(sysconfig.get_path("purelib"), "nanobind", "cmake"),
    }
    shutil.rmtree(WHEELS, ignore_errors=True)
    subprocess.run(
        [
            *(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"),
            *(f"--config-settings={name}={value}" for name, value in settings.items()),
            *("--wheel-dir", WHEELS, ROOT),
        ],
        env=environment,
        check=True,
    )


def _headers(target: dict[str, Any]) -> Path:
    """Python's headers, which Pyodide does not ship: ours, with its values in pyconfig.h."""

    def setting(line: re.Match[str]) -> str:
        name = line[1] or line[2]
        if name not in target:
            return line[0]
        return f"#define {name} {target[name]}" if target[name] else f"/* #undef {name} */"

    source, folder = Path(sysconfig.get_path("include")), WORK / "include"
    shutil.copytree(source, folder, dirs_exist_ok=True)
    configuration = _SETTING.sub(setting, (source / "pyconfig.h").read_text())
    (folder / "pyconfig.h").write_text(configuration)
    shutil.copystat(source / "pyconfig.h", folder / "pyconfig.h")  # or all would be compiled again
    return folder


if __name__ == "__main__":
    main()

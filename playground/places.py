"""Where the build finds its sources and tools, and where it writes."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PAGE = HERE / "page"
PYODIDE = HERE / "node_modules" / "pyodide"
WORK = ROOT / "build" / "wasm"
TOOLS = WORK / "tools"
WHEELS = WORK / "wheel"
PACKAGES = WORK / "packages"
SITE = ROOT / "build" / "playground"

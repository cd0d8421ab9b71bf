"""Names the site's files so that no cache can mix two versions of it."""

import hashlib
import json
from pathlib import Path

from playground.places import PAGE, SITE


def add(name: str, content: bytes) -> str:
    """Write a file of the site, and return its address, which changes with the content."""
    address = f"files/{Path(name).stem}-{_hash(content)}{Path(name).suffix}"
    (SITE / address).write_bytes(content)
    return address


def write_entrance(folder: Path, page: str) -> None:
    """The only two files that keep their names from one version to the next."""
    worker = (PAGE / "service-worker.js").read_text()
    version = _hash((page + worker).encode())
    files = sorted(f"files/{path.name}" for path in (folder / "files").iterdir())
    (folder / "index.html").write_text(page.replace("$version", version), encoding="utf-8")
    constants = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(files)};\n"
    (folder / "service-worker.js").write_text(constants + worker)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]

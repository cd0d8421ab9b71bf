"""Records today's public surface as the released one: `python -m tests.released`."""

from tests import released
from tests.api import reference as api
from tests.cli import reference as commands

rows = ((*key, parameters or "-") for key, parameters in api.promises(api.page()).items())
released.API.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
lines = sorted(commands.promises(commands.page()))
released.COMMANDS.write_text("".join(line + "\n" for line in lines), encoding="utf-8")

"""Tells whether a command line means the same in a POSIX shell and in PowerShell 5.1 or 7."""

import re

_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_UNIX_ONLY = "awk cp cut env export grep head less ln ls printf rm sed sort source tail time wc ."

# What may not stand inside quotes, and what may not stand outside them.
_INSIDE = {
    r'^".*[$`]': "each shell expands $ and ` in its own way",
    r"^'.*\"|^(''|\"\")$": "PowerShell 5.1 drops an empty argument, and the quotes inside one",
    r'\\"$': "a backslash escapes nothing in PowerShell",
}
_OUTSIDE = {
    r"[\\`]": "the shells escape characters and continue lines differently",
    r"[$(){}\[\]*?~@;]": "each shell reads this sign in its own way: put it in quotes",
    r"<|/dev/": "PowerShell has no such redirection",
    r"&|\|\|": "PowerShell 5.1 has no &, && or ||",
    r"^\w+=": "PowerShell sets a variable by $env:NAME",
    r" -\w[^ ]*\.": "PowerShell splits an option with one dash at its first dot",
    r"\.venv/bin/": "on Windows, the folder is .venv/Scripts",
    r"^echo \S+ [^|>]": "PowerShell's echo prints each argument on its own line",
}


def why_not_portable(line):
    """The reason, or None. A line may instead give its other form after `# PowerShell:`."""
    if "# PowerShell: " in line:
        return None
    bare = re.sub(r"(^| )#.*", "", _QUOTED.sub("quoted", line)).strip()
    quoted = _QUOTED.findall(line)[: bare.count("quoted")]
    reasons = [why for form, why in _OUTSIDE.items() if re.search(form, bare)]
    reasons += [why for form, why in _INSIDE.items() for text in quoted if re.search(form, text)]
    programs = re.findall(r"(?:^|\|) *(\S+)", bare)
    reasons += [f"{name} is for Unix" for name in programs if name in _UNIX_ONLY.split()]
    if programs[:1] == ["echo"] and any("\\" in text for text in quoted):
        reasons.append("only some shells read escapes in echo")
    return reasons[0] if reasons else None

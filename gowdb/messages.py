"""Notices, and the words in which a message names a setting or a command.

Someone at the command line is told `--min-count 1`, and someone in Python `min_count=1`. A message
must therefore be put together when it is needed, in the process that the user started.
"""

import logging
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

log = logging.getLogger("gowdb")
"""Where notices go. The command line prints them on standard error."""

_on_command_line = False


@contextmanager
def on_command_line() -> Iterator[None]:
    """Word the messages of the block, on any thread, for the command line."""
    global _on_command_line
    _on_command_line = True
    try:
        yield
    finally:
        _on_command_line = False


def either(*, python: str, cli: str) -> str:
    """The wording for the interface in use, where `option` and `command` cannot work it out."""
    return cli if _on_command_line else python


def option(name: str, value: object = None) -> str:
    """A setting, given by its name in Python, with a value if the message recommends one."""
    if not _on_command_line:
        return f"`{name}`" if value is None else f"{name}={value!r}"
    flag = "--" + name.rstrip("_").replace("_", "-")
    if value is None or value is True:
        return flag
    return f"{flag} {shlex.quote(str(value))}"


def command(name: str, *, corpus: str = "", **options: object) -> str:
    """A command to run: `gowdb rebuild --corpus notes`, or `db.corpus('notes').rebuild()`."""
    settings = [option(*setting) for setting in options.items()]
    if _on_command_line:
        named = [option("corpus", corpus)] if corpus else []
        return " ".join(["gowdb", name, *named, *settings])
    owner = f"db.corpus({corpus!r})" if corpus else "corpus"
    return f"{owner}.{name}({', '.join(settings)})"


def suggestion(typed: str, known: Iterable[str]) -> str:
    """` Did you mean …?` with the known names nearest to a mistyped one, or nothing."""
    from difflib import get_close_matches

    names = {name.lower(): name for name in known}
    similar = get_close_matches(typed.lower(), names, n=3, cutoff=0.7)
    containing = sorted((name for name in names if typed.lower() in name), key=_shortest_first)
    best = [repr(names[name]) for name in dict.fromkeys(similar + containing)][:3]
    return f" Did you mean {' or '.join(best)}?" if best else ""


def _shortest_first(name: str) -> tuple[int, str]:
    return len(name), name

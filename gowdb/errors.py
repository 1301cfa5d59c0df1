"""The failures that gowdb explains to its user in a line or two, without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class GowdbError(Exception):
    """Something could not be done. The message names the cause and what to do about it."""


class UsageError(GowdbError):
    """An option or argument has a value that cannot work, whatever is stored."""


def missing_extra(name: str) -> GowdbError:
    """The error for an optional dependency that is not installed."""
    return GowdbError(
        f'This needs the {name} extra. In your clone of gowdb, run: pip install ".[{name}]"'
    )


def suggestion(typed: str, known: Iterable[str]) -> str:
    """` Did you mean …?` with the known names nearest to a mistyped one, or nothing."""
    from difflib import get_close_matches

    names = {name.lower(): name for name in known}
    holding = sorted((name for name in names if typed.lower() in name), key=lambda n: (len(n), n))
    near = get_close_matches(typed.lower(), names, n=3, cutoff=0.7) + holding
    best = [repr(names[name]) for name in dict.fromkeys(near)][:3]
    return f" Did you mean {' or '.join(best)}?" if best else ""


@contextmanager
def interruption_first() -> Iterator[None]:
    """Raises the interruption, if tidying up after one fails.

    The driver does when Ctrl-C arrives halfway through a message: its rollback finds the buffer
    in use. The server rolls back by itself when the connection closes.
    """
    try:
        yield
    except Exception as error:
        earlier = error.__context__
        while earlier is not None:
            if isinstance(earlier, KeyboardInterrupt):
                raise KeyboardInterrupt from None
            earlier = earlier.__context__
        raise

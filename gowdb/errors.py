"""The failures that gowdb explains to its user in a line or two, without a traceback."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager


class GowdbError(Exception):
    """Something could not be done. The message names the cause and what to do about it."""


class UsageError(GowdbError):
    """An option or argument has a value that cannot work, whatever is stored."""


class NoGraphDataScience(GowdbError):
    """The server cannot run the algorithms of the Graph Data Science plugin."""


def missing_extra(name: str) -> GowdbError:
    """The error for an optional dependency that is not installed."""
    return GowdbError(
        f'This needs the {name} extra. In your clone of gowdb, run: pip install ".[{name}]"'
    )


def require_choice(name: str, value: str, choices: Collection[str]) -> None:
    """Refuse a value that is not among a setting's choices."""
    if value not in choices:
        raise UsageError(f"There is no {name} {value!r}. Choose from {', '.join(choices)}.")


@contextmanager
def interruption_first() -> Iterator[None]:
    """Raise KeyboardInterrupt in place of any failure in tidying up after Ctrl-C.

    The driver's rollback fails if Ctrl-C arrives halfway through a message, since its buffer is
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

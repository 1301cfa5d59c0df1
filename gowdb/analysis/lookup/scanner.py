"""A place in a typed term, and errors that point at it."""

import re

from gowdb.errors import UsageError


class Scanner:
    """Reads a term from left to right."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    @property
    def is_done(self) -> bool:
        return self.at == len(self.text)

    def sees(self, pattern: str) -> re.Match[str] | None:
        """The match of a regular expression at this place, which stays where it is."""
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Like `sees`, but move past the match."""
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def expect(self, pattern: str, problem: str) -> re.Match[str]:
        """Like `take`, but raise if there is no match."""
        if found := self.take(pattern):
            return found
        raise self.error(problem)

    def error(self, problem: str, at: int | None = None) -> UsageError:
        """An error that shows the term, with a mark under this place or another."""
        from wcwidth import wcswidth

        at = self.at if at is None else at
        indent = " " * max(wcswidth(self.text[:at]), 0)
        return UsageError(f"{problem}\n  {self.text}\n  {indent}^ at character {at + 1}")

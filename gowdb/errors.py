"""The failures that gowdb explains to its user in a line or two, without a traceback."""


class GowdbError(Exception):
    """Something could not be done. The message names the cause and what to do about it."""


class UsageError(GowdbError):
    """An option or argument has a value that cannot work, whatever is stored."""

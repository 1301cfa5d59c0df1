from tests.readers.conftest import load, reading, save  # noqa: F401

import pytest

from gowdb.text.model import Notice, Record, Skipped
from tests.readers.prepared import prepared


class Result:
    """What a reading gave, in the shapes that tests compare."""

    def __init__(self, items):
        self.items = list(items)
        self.records = [item for item in self.items if isinstance(item, Record)]
        self.texts = {record.id: record.text for record in self.records}
        self.metadata = {record.id: record.metadata for record in self.records}
        skipped = [item for item in self.items if isinstance(item, Skipped)]
        self.skipped = [(item.kind, item.name) for item in skipped]
        self.notices = [(i.message, i.name) for i in self.items if isinstance(i, Notice)]
        self.reasons = " | ".join(item.reason for item in skipped)


@pytest.fixture
def reading():
    return lambda inputs, **options: Result(prepared(inputs, **options))


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save, reading):
    """Save one file and read it."""
    return lambda name, content, **options: reading(save(name, content), **options)

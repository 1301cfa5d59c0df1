"""A few model-written reports, with names that the small English model finds."""

import pytest

TEXTS = {
    "a": "Abraham Lincoln travelled from Chicago to Washington in 1861. "
    "Mr. Lincoln met William Seward in Boston. Mrs. Lincoln stayed in Chicago.",
    "b": "William Seward sailed to France. Mr. Seward told Congress about France and Spain.",
    "c": "The United States bought Alaska from Russia in 1867. Congress paid for Alaska.",
    "d": "The kettle leaks.",
}
ROWS = [
    {"id": id_, "text": text, "year": 1861 + 5 * place}
    for place, (id_, text) in enumerate(TEXTS.items())
]


@pytest.fixture(autouse=True)
def _no_workers(one_parser):
    pass

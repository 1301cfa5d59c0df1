import pytest

SPEECHES = [  # model-written
    {
        "id": "first",
        "party": "Whig",
        "year": 1850,
        "text": "We must act. We shall secure the coast, and we must not fail. The brave people "
        "want security. National-security laws and social security keep free people secure. "
        "Fellow-citizens of the Union, we must. Health care is a right.",
    },
    {
        "id": "second",
        "party": "Tory",
        "year": 1860,
        "text": "We must act now, and we must always help. Poverty breeds cynicism and "
        "anti-realism. "
        "She got an A* in C++ and/or X-200. Malcolm X spoke of health-care costs. A healthy army "
        "doesn't tax the poor. The tax is high.",
    },
    {"id": "third", "party": "Tory", "year": 1870, "text": "The army marched. Nothing else moved."},
]


@pytest.fixture(scope="session")
def speeches(new_corpus):
    return new_corpus(SPEECHES)

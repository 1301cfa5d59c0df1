import pytest

from gowdb.parsing import models, pipeline


@pytest.fixture(scope="session")
def english():
    return pipeline.load(models.locate("en", None))

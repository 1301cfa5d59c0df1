"""How many workers a load starts."""

from types import SimpleNamespace

import psutil
import pytest

from gowdb.loading import workers
from gowdb.recipe import Parser


@pytest.fixture(autouse=True)
def eight_gigabytes_free(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8000 << 20))


@pytest.mark.parametrize(("component", "most"), [("vocab", 9), ("transformer", 2)])
def test_a_large_model_has_fewer_workers(tmp_path, component, most):
    (tmp_path / component).mkdir()
    with (tmp_path / component / "weights").open("wb") as file:
        file.truncate(450 << 20)
    assert workers._affordable(64, Parser(location=str(tmp_path))) == most


def test_small_models_are_limited_by_cores_or_memory():
    assert workers._affordable(4, Parser()) == 4
    assert workers._affordable(64, Parser()) == 20
    assert workers._affordable(64, Parser(constituency="benepar")) == 3

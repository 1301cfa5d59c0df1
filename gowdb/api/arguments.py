"""Arguments of the public functions, checked against their annotations before any work is done.

A NumPy scalar becomes Python's own, and a generator or a Series a list, so that code further down
can read an argument twice and ask whether it is empty.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np
import pandas as pd

from gowdb.errors import UsageError

P = ParamSpec("P")
R = TypeVar("R")
C = TypeVar("C", bound=type)

_WORDING = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    os.PathLike: "a path",
    Mapping: "a mapping",
    Iterable: "a list",
    pd.DataFrame: "a DataFrame",
}


def checked_methods(cls: C) -> C:
    """Apply `checked` to each public method of a class."""
    for name, member in inspect.getmembers(cls, inspect.isfunction):
        if not name.startswith("_"):
            setattr(cls, name, checked(member))
    return cls


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Make a function raise UsageError for an argument of the wrong type."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        bound = signature.bind(*args, **kwargs)
        for name, value in bound.arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                bound.arguments[name] = _fitted(name, value, parameter.annotation)
        return function(*bound.args, **bound.kwargs)

    return call


def plain(value: Any) -> Any:
    """A value, and whatever it contains, with Python's types in place of NumPy's."""
    if isinstance(value, np.datetime64):
        return value.astype("datetime64[us]").item()
    if isinstance(value, np.generic | np.ndarray | pd.Series | pd.Index):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def _fitted(name: str, value: Any, annotation: Any) -> Any:
    """The value in the form that the annotation asks for."""
    union = get_origin(annotation) in (Union, UnionType)
    options = get_args(annotation) if union else (annotation,)
    kinds = [get_origin(option) or option for option in options]
    if not all(kind in _WORDING or kind is NoneType or _is_list(kind) for kind in kinds):
        return value  # such as the inputs of a load, which their reader checks
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) is int and str in kinds and os.PathLike not in kinds:
        value = str(value)  # an id or a year, as a DataFrame holds it
    if any(_is_a(value, kind) for kind in kinds if not _is_list(kind)):
        return value
    for option, kind in zip(options, kinds, strict=True):
        if (
            _is_list(kind)
            and isinstance(value, Iterable)
            and not isinstance(value, str | bytes | pd.DataFrame)
        ):
            [item_type] = get_args(option)
            return [_fitted(name, item, item_type) for item in value]
    wanted = [
        _WORDING[Iterable if _is_list(kind) else kind] for kind in kinds if kind is not NoneType
    ]
    raise UsageError(f"{name} must be {' or '.join(wanted)}, not {value!r:.60}.")


def _is_list(kind: Any) -> bool:
    return kind in (Iterable, Sequence)


def _is_a(value: Any, kind: type) -> bool:
    if kind is bool:
        return isinstance(value, int) and value in (False, True)
    return isinstance(value, int | float if kind is float else kind) and not isinstance(value, bool)

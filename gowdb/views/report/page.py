"""One HTML file from the gathered data, the styles and the scripts."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from gowdb.server.jars import d3_script

Item = dict[str, Any]
"""An object as the page's scripts read it. Its `lemma` serves only while the report is made."""

_FOLDER = Path(__file__).parent
_STYLES = "page panel figures documents"
_SCRIPTS = "elements layout graph panel overview trends contrasts documents start"
_TAG = 60
"""Bytes of markup around an embedded value."""


def items(table: pd.DataFrame, text: str, *columns: str) -> list[Item]:
    """The rows of a table of terms, with the column that spells them as `text`."""
    rows = table[[text, "lemma", *columns]].astype(object).to_numpy().tolist()
    return [
        {"text": spelled, "lemma": lemma} | dict(zip(columns, values, strict=True))
        for spelled, lemma, *values in rows
    ]


def render(report: Item, details: dict[int, Item]) -> str:
    """The page. Its policy lets it run its own scripts and nothing else, and fetch nothing."""
    style = _concatenated("styles", _STYLES, ".css")
    scripts = [d3_script(), '"use strict";\n' + _concatenated("scripts", _SCRIPTS, ".js")]
    policy = (
        f"default-src 'none'; script-src {' '.join(map(_digest, scripts))}; "
        f"style-src {_digest(style)}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        report=report,
        data=_embedded(report),
        details={place: _embedded(details[place]) for place in sorted(details)},
        policy=policy,
        style=style,
        scripts=scripts,
    )


def size_in_page(value: object) -> int:
    """The bytes that a value adds to the page."""
    return len(_embedded(value).encode()) + _TAG


def _embedded(value: object) -> str:
    """JSON without a `<`, so that no text can end its script element or open another."""
    text = json.dumps(
        _without_lemmas(value), ensure_ascii=False, allow_nan=False, separators=(",", ":")
    )
    return text.replace("<", "\\u003c")


def _without_lemmas(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_lemmas(item) for key, item in value.items() if key != "lemma"}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return list(map(_without_lemmas, value))
    return value


def _concatenated(folder: str, names: str, suffix: str) -> str:
    return "\n".join(
        (_FOLDER / folder / f"{name}{suffix}").read_text("utf-8") for name in names.split()
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

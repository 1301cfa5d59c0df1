"""The figure that every plot is drawn on."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from gowdb.disk.atomic import atomic_write
from gowdb.messages import log
from gowdb.palette import GREY, INK
from gowdb.views.files import FIGURES, format_of, xml_safe

_STYLE = {
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#E4E7EB",
    "date.converter": "concise",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "gowdb",
}
_UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_NO_GLYPH = "missing from font"


class Plot(Figure):
    """A Matplotlib figure that shows itself in Jupyter, and saves to the same bytes every time."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write PNG, SVG or PDF, as the name ends."""
        format_ = format_of(Path(path), None, FIGURES)
        with atomic_write(Path(path)) as draft:
            draft.write_bytes(self._rendered(format_, 160))

    def _repr_png_(self) -> bytes:
        return self._rendered("png", 100)

    def _rendered(self, format_: str, dpi: int) -> bytes:
        image = BytesIO()
        with styled(), warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", f".*{_NO_GLYPH}")
            self.savefig(image, format=format_, dpi=dpi, metadata=_UNDATED.get(format_))
        if format_ != "svg" and any(_NO_GLYPH in str(warning.message) for warning in caught):
            log.warning(
                "The font lacks some of these characters, which show as boxes. SVG keeps them."
            )
        return image.getvalue()


@contextmanager
def styled() -> Iterator[None]:
    """The settings to draw under: among them, that `$` does not begin a formula."""
    with style.context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", f".*{_NO_GLYPH}")
        yield


def label(value: object, longest: int = 28) -> str:
    """Users' text on one line, cut to a length."""
    text = xml_safe(" ".join(str(value).split()))
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def inches(text: str, points: float) -> float:
    """How wide a label is."""
    font = FontProperties(size=points)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]) / 72

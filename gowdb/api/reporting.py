"""The report to share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from gowdb.analysis.scope import Many, listed
from gowdb.api.base import CorpusBase

if TYPE_CHECKING:
    from gowdb.views.report import Report


class Reporting(CorpusBase):
    def report(
        self,
        path: str | os.PathLike[str],
        *,
        doc: Many = None,
        where: Many = None,
        by: Many = None,
        text: bool = True,
        title: str | None = None,
    ) -> "Report":
        """Write one HTML file that works offline. The result says how much text it embeds.

        It holds only the metadata named in `by`: numbers and dates (`year`, `year:10`) give
        trends, and other fields give contrasts. With `text=False` it holds no sentences.
        """
        from gowdb.views import report

        self.check_output(path)
        return report.write(self._select(doc, where), Path(path), listed(by), title, text)

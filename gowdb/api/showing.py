"""Browser, figures and exports."""

import os
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from gowdb.analysis.scope import Many, listed
from gowdb.api.exploring import Exploring
from gowdb.errors import GowdbError, UsageError
from gowdb.views.files import EXPORTS, format_of

if TYPE_CHECKING:
    from gowdb.views.browser import Visit
    from gowdb.views.plots.figure import Plot


class Showing(Exploring):
    def browse(
        self,
        *,
        doc: Many = None,
        graph: str = "proximity",
        sentence: int | None = None,
        word: str | None = None,
        top: int = 20,
        folder: str | os.PathLike[str] | None = None,
    ) -> "Visit":
        """Make Neo4j Browser ready for this corpus. Open the result's `link` to see it.

        One `doc` leads to its graph or to one `sentence`, two to a comparison, and `word` to that
        word across documents. For your own server, files to drop on Browser go in `folder`.
        """
        from gowdb.views import browser

        scope = self._select(doc) if listed(doc) else self._corpus()
        query = browser.picture(scope, graph, sentence, word, top)
        return browser.prepare(scope, query, Path(folder) if folder else None)

    def plot_graph(
        self,
        doc: str,
        *,
        graph: str = "proximity",
        method: str = "degree",
        weight: str | None = None,
        top: int = 30,
    ) -> "Plot":
        """A document's best words by `method`, and their edges. `graph="all"` gives three panels.

        Every figure shows itself in Jupyter, and has `save(path)`.
        """
        from gowdb.views.plots import graphs

        return graphs.draw(self._select([doc]), graph, method, weight, top)

    def plot_sentence(self, doc: str, sentence: int = 0) -> "Plot":
        """The constituency and dependency trees of a sentence, counted from 0."""
        from gowdb.views.plots import trees

        return trees.draw(self._select([doc]), sentence)

    def plot_trend(self, terms: Many, *, by: str, **options: Any) -> "Plot":
        """`trend` as a chart: lines over numbers and dates, or bars over other groups."""
        from gowdb.views.plots import charts

        if not listed(terms):
            raise UsageError("Name the terms to draw. `trend` with none lists those that change.")
        return charts.trend(self.trend(terms, by=by, **options))

    def plot_contrast(
        self, *, by: str | None = None, measure: str = "g2", top: int = 10, **options: Any
    ) -> "Plot":
        """`contrast` as bars: what marks each of the two sides, or each group of `by`."""
        from gowdb.views.plots import charts

        options["both"] = not by
        table = self.contrast(by=by, measure=measure, top=top, **options)
        return charts.contrast(table, measure)

    def export(
        self,
        target: str | os.PathLike[str] | IO[bytes],
        *,
        format: str | None = None,
        doc: Many = None,
        where: Many = None,
        graph: str = "proximity",
        method: Many = None,
        weight: str | None = None,
        top: int | None = None,
        themes: bool = True,
    ) -> list[Path]:
        """Write the documents' graph as GraphML, GEXF, DOT or CSV, or their annotation as CoNLL-U.

        `format` defaults to the file's ending. Each `method` adds a score. One document
        gives its whole graph and several the graph of their themes, unless `top` asks for the most
        frequent words and all their edges. Returns the files written: a CSV file holds the edges,
        and has the words beside it in `NAME.nodes.csv`.
        """
        from gowdb.views import exports

        sink = Path(target) if isinstance(target, str | os.PathLike) else target
        paths = [sink] if isinstance(sink, Path) else []
        format = format_of(paths[0] if paths else None, format, EXPORTS)
        if format == "csv" and paths:
            paths.append(paths[0].with_suffix(".nodes.csv"))
        scope = self._select(doc, where)
        self.check_output(*paths)
        if not scope.documents:
            raise GowdbError("There is nothing to export: no document was chosen.")
        if format == "conllu":
            if method or weight or top or graph != "proximity":
                raise UsageError("CoNLL-U holds tokens and trees: it has no graph, score or top.")
            exports.deliver(partial(exports.write_conllu, scope), sink)
            return paths
        from gowdb.views.exports import formats, network

        built = network.build(scope, graph, listed(method) or [None], weight, top, themes)
        exports.deliver(partial(formats.WRITERS[format], built), sink)
        for words_path in paths[1:]:
            exports.deliver(partial(formats.write_csv, built.words), words_path)
        return paths

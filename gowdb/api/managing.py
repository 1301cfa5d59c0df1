"""Loading, listing, rebuilding and removing."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import pandas as pd

from gowdb.analysis import contents
from gowdb.analysis.scope import Many, listed
from gowdb.api.base import CorpusBase
from gowdb.errors import UsageError
from gowdb.metadata.types import parse_choices
from gowdb.recipe import Recipe
from gowdb.store import catalog

if TYPE_CHECKING:
    import networkx as nx

    from gowdb.loading.report import LoadReport
    from gowdb.readers import Inputs

File = str | os.PathLike[str]


class Managing(CorpusBase):
    def ingest(
        self,
        inputs: "Inputs | None" = None,
        *,
        text_field: Many = None,
        id_field: str | None = None,
        metadata: File | pd.DataFrame | None = None,
        type: str | Iterable[str] | Mapping[str, str] | None = None,
        encoding: str | None = None,
        language: str | None = None,
        model: str | None = None,
        constituency: str | None = None,
        benepar_model: str | None = None,
        semantic: bool = False,
        preset: str | None = None,
        window: int | None = None,
        pos: str | Iterable[str] | None = None,
        stop_words: File | Iterable[str] | None = None,
        lemmas: File | Mapping[str, str] | None = None,
        replace: bool = False,
        prune: bool = False,
        merge: bool = True,
        dry_run: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> "LoadReport":
        """Load a path, a list of paths, a DataFrame or an iterable of texts.

        Unchanged documents are skipped and changed ones replaced. Input that could not be loaded
        does not raise: it is in the report's `failures`. If it cannot be told which stored
        documents the input stands for, nothing is written and the error says why.

        `metadata` is a table to join by id, and `type` gives fields their types, as in
        `{"day": "date:dmy"}`. With no `inputs`, both apply to the stored documents. `merge=False`
        refuses to add to a corpus that came from another place. `dry_run` only reports.
        """
        from gowdb.loading.ingest import LoadOptions, Sources, ingest
        from gowdb.loading.options import ParserOptions, RuleOptions
        from gowdb.views import browser

        if inputs is None and metadata is None and not type:
            raise UsageError("Name something to load, or give --metadata or --type.")
        sources = Sources(inputs, listed(text_field), id_field, metadata, encoding)
        options = LoadOptions(
            ParserOptions(language, model, constituency, benepar_model, semantic),
            RuleOptions(preset, window, pos, stop_words, lemmas).checked(),
            types=parse_choices(type),
            replace=replace,
            prune=prune,
            merge=merge,
            dry_run=dry_run,
            workers=workers,
            scheduler=scheduler,
        )
        sources.check()
        connection = self._connect()
        if connection.private:  # for those who open Browser without `browse`
            browser.publish(connection.home)
        return ingest(connection, self.name, sources, options)

    def rebuild(
        self,
        *,
        preset: str | None = None,
        window: int | None = None,
        pos: str | Iterable[str] | None = None,
        stop_words: File | Iterable[str] | None = None,
        lemmas: File | Mapping[str, str] | None = None,
        reparse: bool = False,
    ) -> "LoadReport":
        """Build the graphs again from the stored tokens. Settings not given stay as they are.

        `reparse` first brings a corpus that an earlier gowdb parsed to today's text rules, from its
        stored sentences.
        """
        from gowdb.loading.options import RuleOptions
        from gowdb.loading.rebuild import rebuild

        options = RuleOptions(preset, window, pos, stop_words, lemmas).checked()
        return rebuild(self._connect(), self.name, options, reparse)

    def remove(self, *, doc: Many = None, where: Many = None) -> int:
        """Delete the chosen documents or, if neither is given, the corpus. Returns how many.

        An empty `doc` chooses none.
        """
        from gowdb.store.writer import open_writer

        whole = doc is None and where is None
        if doc is None and where is not None and not listed(where):
            raise UsageError("No condition was given. To delete the corpus, give no arguments.")
        connection = self._connect()
        with open_writer(connection, self.name) as writer:
            if whole:
                count = catalog.get(connection, self.name).documents
                writer.remove_corpus()
                return count
            ids = self._select(doc, where).documents
            writer.remove(ids)
            return len(ids)

    def documents(self, *, doc: Many = None, where: Many = None) -> pd.DataFrame:
        """Columns `document`, `tokens` (less punctuation), and the metadata."""
        return contents.documents(self._select(doc, where))

    def fields(self, *, doc: Many = None, where: Many = None) -> pd.DataFrame:
        """Each metadata field: `field type documents missing examples stray`.

        `stray` has examples of the cells that do not fit the type, and so count as missing.
        """
        return contents.fields(self._select(doc, where))

    def sample(self, *, documents: int, tokens: int) -> tuple[list[str], int]:
        """The ids of evenly spaced documents within about both limits, and how many there are."""
        scope = self._select()
        step = 1 + max(len(scope.documents) // documents, scope.length() // tokens)
        return scope.documents[::step], len(scope.documents)

    def graph(self, doc: str, graph: str = "proximity") -> "nx.Graph[str]":
        """A document's graph-of-words, keyed by lemma.

        Nodes have `text`, `pos` and `count`; edges have `count`, `distance` and `weight`.
        """
        return contents.graph(self._select([doc]), graph)

    @property
    def recipe(self) -> Recipe:
        """How the corpus was parsed, and the rules by which its graphs are built."""
        return catalog.get(self._connect(), self.name).recipe

"""`Corpus`: one method for each command. The work is done in the layers below.

Loading and drawing need libraries that are slow to import, so their methods import them.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

import pandas as pd

from gowdb.analysis import documents, ranking, themes, topics
from gowdb.analysis import term_lists as lists
from gowdb.analysis.collocates import Association, collocates, collocates_of_groups
from gowdb.analysis.compare import compare
from gowdb.analysis.concordance import Layout, Pairing, Row, concordance
from gowdb.analysis.contrast import Keyness, contrast
from gowdb.analysis.duplicates import duplicates
from gowdb.analysis.entities import entities
from gowdb.analysis.explain import explain
from gowdb.analysis.frequencies import frequencies
from gowdb.analysis.narrowing import Choice, parts_of_speech
from gowdb.analysis.pasting import Recorder
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.search import search
from gowdb.analysis.selection import OneOrMore, as_list, select
from gowdb.analysis.similar import similar
from gowdb.analysis.sketch import sketch, sketch_difference
from gowdb.analysis.thesaurus import propose
from gowdb.analysis.topics import saved as saved_topics
from gowdb.analysis.trend import trend
from gowdb.analysis.triples import triples
from gowdb.api.arguments import checked_methods
from gowdb.errors import GowdbError, UsageError
from gowdb.evaluation import gold as gold_standard
from gowdb.evaluation.run import Evaluation
from gowdb.evaluation.tables import summary
from gowdb.messages import log, option
from gowdb.metadata.types import parse_choices
from gowdb.recipe import Recipe
from gowdb.store import catalog
from gowdb.store.connection import Connection
from gowdb.store.writer import open_writer

if TYPE_CHECKING:
    import networkx as nx

    from gowdb.loading.report import LoadReport
    from gowdb.readers import Inputs
    from gowdb.views.browser import BrowserLink
    from gowdb.views.plots.figure import Plot
    from gowdb.views.report import Report

T = TypeVar("T")
File = str | os.PathLike[str]


@checked_methods
class Corpus:
    """A named set of documents on a server. Get one from `gowdb.connect().corpus(name)`.

    Methods are named after the commands. `doc` is an id or several: None is every document, and an
    empty list is none. `where` is a condition such as `"year>=1990"`, or several that must all be
    met. `by` is a metadata field, or a field with bins such as `"year:10"` or `"date:month"`.
    `graph` is `proximity`, `dependency`, `constituency` or `all`. `top=0` means all.

    A term is written in the [term language](terms.md). `containing` is one that a document must
    have, or several. `term_lists` is a file of named lists, a mapping from each name to its terms,
    or a DataFrame of two columns.
    """

    def __init__(self, connect: Callable[[], Connection], name: str, recorder: Recorder) -> None:
        catalog.check_name(name)
        self.name = name
        self._connect = connect
        self._recorder = recorder

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}>"

    # Loading, listing and removing

    def ingest(
        self,
        inputs: "Inputs | None" = None,
        *,
        text_field: OneOrMore = None,
        id_field: str | None = None,
        metadata: File | pd.DataFrame | None = None,
        type: str | Iterable[str] | Mapping[str, str] | None = None,
        encoding: str | None = None,
        language: str | None = None,
        model: str | None = None,
        constituency: str | None = None,
        benepar_model: str | None = None,
        semantic: bool = False,
        entities: bool = False,
        vectors: bool = False,
        preset: str | None = None,
        window: int | None = None,
        pos: str | Iterable[str] | None = None,
        stop_words: File | Iterable[str] | None = None,
        lemmas: File | Mapping[str, str] | pd.DataFrame | None = None,
        replace: bool = False,
        prune: bool = False,
        merge: bool = True,
        dry_run: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> "LoadReport":
        """Load texts. Unchanged documents are skipped, and changed ones replaced.

        Input that could not be loaded does not raise: it is in the report's `failures`. If gowdb
        cannot tell which stored documents the input stands for, it writes nothing and says why.

        Args:
            inputs: A path, a list of paths, a DataFrame or an iterable of texts. Without it,
                `metadata` and `type` apply to the stored documents.
            text_field: The column or columns of a table that hold the text.
            id_field: The column that holds each document's id.
            metadata: A table of metadata to join by id.
            type: The types of fields, as in `{"day": "date:dmy"}`.
            encoding: That of text files, if the guess is wrong.
            language: A code such as `fr`.
            model: A spaCy pipeline, as a package's name or a folder.
            constituency: Where trees come from: `converted`, `benepar` or `none`.
            benepar_model: benepar's weights, as a name or a folder.
            semantic: Whether keyphrases are ranked by meaning too.
            entities: Whether to recognise names now, and not when they are first asked for.
            vectors: Likewise, whether to encode the documents for `topics` now.
            preset, window, pos, stop_words, lemmas: How graphs are built, as for `rebuild`.
            replace: Whether a document may replace one from another source.
            prune: Whether to remove documents that have gone from these paths.
            merge: If false, refuse to add to a corpus that came from another place.
            dry_run: Only report what would change.
            workers: How many processes parse. The default is one for each core.
            scheduler: The address of a Dask cluster to parse on.
        """
        from gowdb.loading.ingest import LoadOptions, Sources, ingest
        from gowdb.loading.options import ParserOptions, RuleOptions
        from gowdb.views import browser

        if inputs is None and metadata is None and not type:
            raise UsageError(
                f"Name something to load, or give {option('metadata')} or {option('type')}."
            )
        sources = Sources(inputs, as_list(text_field), id_field, metadata, encoding)
        layers = {"entities": entities, "vectors": vectors}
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
            layers=tuple(name for name, is_wanted in layers.items() if is_wanted),
        )
        sources.check()
        connection = self._connect()
        if connection.private:  # for those who open Browser without `browse`
            browser.publish(connection.home)
        report = ingest(connection, self.name, sources, options)
        if not dry_run:
            self._join_topics()
        return report

    def rebuild(
        self,
        *,
        preset: str | None = None,
        window: int | None = None,
        pos: str | Iterable[str] | None = None,
        stop_words: File | Iterable[str] | None = None,
        lemmas: File | Mapping[str, str] | pd.DataFrame | None = None,
        reparse: bool = False,
    ) -> "LoadReport":
        """Build the graphs again from the stored tokens. Settings not given stay as they are.

        Args:
            preset: `default`, or a paper's rules: `boudin2013` or `boukhatem2023`.
            window: How many words apart the proximity graph joins.
            pos: The parts of speech to keep, such as `["NOUN", "VERB"]`.
            stop_words: Words and phrases to leave out, or a file with one on each line.
            lemmas: The lemma to give each of some words and phrases, or a file of such pairs.
            reparse: Whether to parse the stored sentences again first, if an earlier gowdb did so.
        """
        from gowdb.loading.options import RuleOptions
        from gowdb.loading.rebuild import rebuild

        options = RuleOptions(preset, window, pos, stop_words, lemmas).checked()
        report = rebuild(self._connect(), self.name, options, reparse)
        self._join_topics()
        return report

    def remove(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
    ) -> int:
        """Delete some documents, or the corpus. Returns the number of documents deleted.

        Args:
            doc, where, containing: The documents to delete. With neither, the whole corpus goes.
        """
        choice = Choice(doc, where, containing)
        if choice.is_everything and not (where is None and containing is None):
            raise UsageError("No condition was given. To delete the corpus, give no arguments.")
        connection = self._connect()
        with open_writer(connection, self.name) as writer:
            if choice.is_everything:
                count = catalog.get(connection, self.name).documents
                writer.remove_corpus()
                return count
            ids = choice.listed(Reader(connection, self.name, writer=writer)).documents
            writer.remove(ids)
            return len(ids)

    @property
    def recipe(self) -> Recipe:
        """How the corpus was parsed, and the rules by which its graphs are built."""
        return catalog.get(self._connect(), self.name).recipe

    def documents(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        field: OneOrMore = None,
        term_lists: lists.Source = None,
    ) -> pd.DataFrame:
        """Each document: `document`, `tokens` (excluding punctuation), and the metadata.

        Args:
            doc, where, containing: The documents to list.
            field: The metadata fields to list. The default is all.
            term_lists: Named lists of terms. Each adds a column of its occurrences.
        """
        settings = {"field": field, "lists": lists.term_lists(term_lists)}
        return self._about_documents(documents.listing, Choice(doc, where, containing), **settings)

    def fields(
        self, *, doc: OneOrMore = None, where: OneOrMore = None, containing: OneOrMore = None
    ) -> pd.DataFrame:
        """Each metadata field: `field type documents missing examples stray`.

        `stray` has examples of the cells that do not fit the type, and so count as missing.

        Args:
            doc, where, containing: The documents whose values are counted.
        """
        return self._about_documents(documents.fields, Choice(doc, where, containing))

    def show(self, doc: str) -> pd.DataFrame:
        """A document's text: `document sentence text`, then its `tokens` and its metadata.

        Args:
            doc: The document's id.
        """
        return self._about_documents(documents.text, Choice(doc))

    def sample(self, *, documents: int, tokens: int) -> tuple[list[str], int]:
        """The ids of evenly spaced documents, and the number of documents in the corpus.

        Args:
            documents: About the most documents to take.
            tokens: About the most tokens that they may have together.
        """
        everything = self._answer(select)
        step = 1 + max(len(everything.documents) // documents, everything.length // tokens)
        return everything.documents[::step], len(everything.documents)

    def graph(self, doc: str, graph: str = "proximity") -> "nx.Graph[str]":
        """A document's graph-of-words for NetworkX, keyed by lemma.

        Nodes have `text`, `pos` and `count`; edges have `count`, `distance` and `weight`.

        Args:
            doc: The document's id.
            graph: The kind of edge.
        """
        return self._about_documents(documents.graph, Choice(doc), kind=graph)

    # Ranking

    def keywords(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        top: int = 10,
        by: str | None = None,
        overall: bool = False,
        pos: OneOrMore = None,
        exclude: OneOrMore = None,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """The best words of each document: `document rank word score count lemma`.

        Args:
            doc, where, containing: The documents to rank.
            method: `twidf` (the default), `tfidf`, `bm25`, `degree`, `closeness`,
                `local-closeness`, `betweenness`, `eigenvector` or `pagerank`.
            graph: The kind of edge.
            weight: An edge's value: `weight` (the default), `count`, `distance` or `none`.
            top: How many for each document or group.
            by: Rank for each group of documents instead.
            overall: Rank for all the chosen documents together instead.
            pos: List only words that usually have one of these parts of speech.
            exclude: Terms to leave out of the list. The other figures do not change.
            field: Metadata fields to add after each row's `document`.
        """
        settings = {"method": method, "graph": graph, "weight": weight}
        listing = {"top": top, "by": by, "overall": overall, "exclude": exclude, "pos": pos}
        rank = _with_fields(ranking.rank, field)
        return self._about_documents(
            rank, Choice(doc, where, containing), unit="word", **settings, **listing
        )

    def keyphrases(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        top: int = 10,
        by: str | None = None,
        overall: bool = False,
        exclude: OneOrMore = None,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """The best phrases of each document: `document rank phrase score count lemma`.

        Args:
            method: One of those of `keywords`, to score a phrase by its words. The default is
                gowdb's own ranker, which takes no `graph` or `weight`.
            doc, where, containing, graph, weight, top, by, overall: As for `keywords`.
            exclude, field: As for `keywords`.
        """
        settings = {"method": method, "graph": graph, "weight": weight}
        listing = {"top": top, "by": by, "overall": overall, "exclude": exclude, "pos": None}
        rank = _with_fields(ranking.rank, field)
        return self._about_documents(
            rank, Choice(doc, where, containing), unit="phrase", **settings, **listing
        )

    def iter_ranking(
        self,
        unit: str,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        top: int = 10,
        by: str | None = None,
        overall: bool = False,
        *,
        containing: OneOrMore = None,
        pos: OneOrMore = None,
        exclude: OneOrMore = None,
        field: OneOrMore = None,
    ) -> Iterator[pd.DataFrame]:
        """`keywords` or `keyphrases`, a piece of the table at a time.

        Args:
            unit: `word` for `keywords`, or `phrase` for `keyphrases`.
            doc, where, containing, method, graph, weight, top, by, overall: As for those.
            pos, exclude, field: Likewise.
        """
        choice = Choice(doc, where, containing)
        if by or overall or as_list(field) or self._recorder.is_on:
            settings = {"method": method, "graph": graph, "weight": weight}
            listing = {"top": top, "by": by, "overall": overall, "exclude": exclude, "pos": pos}
            rank = _with_fields(ranking.rank, field)
            yield self._about_documents(rank, choice, unit=unit, **settings, **listing)
        else:
            reader = Reader(self._connect(), self.name)
            scoring = Scoring.choose(reader, unit, method, graph, weight).narrowed(
                reader, exclude, pos
            )
            yield from ranking.per_document_in_pieces(reader, choice.listed(reader), scoring, top)

    def explain(
        self,
        doc: str,
        term: str,
        *,
        phrase: bool = False,
        method: str | None = None,
        graph: str = "proximity",
        weight: str | None = None,
        show: str = "all",
        top: int = 5,
    ) -> pd.DataFrame:
        """Why a term has its score in a document: `section name value factor detail`.

        Args:
            doc: The document's id.
            term: A word, explained as `keywords` scores it, or a phrase, as `keyphrases` does.
            phrase: Whether to explain even a single word as a keyphrase.
            method, graph, weight: The score, as for `keywords`.
            show: `all`, or only the `parts` of the score, the `edges` or the `sentences`.
            top: How many edges and sentences.
        """
        settings = {"method": method, "graph": graph, "weight": weight}
        return self._about_documents(
            explain, Choice(doc), typed=term, phrase=phrase, show=show, top=top, **settings
        )

    def evaluate(
        self,
        gold: gold_standard.Source = None,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        unit: str | None = None,
        method: OneOrMore = None,
        graph: OneOrMore = None,
        weight: OneOrMore = None,
        top: int | Iterable[int] = 10,
        match: str | None = None,
        stemmer: str | None = None,
        stemmed_gold: bool | None = None,
        curve: bool = False,
        per_document: bool = False,
        plot: File | None = None,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """Precision, recall and F against gold terms, for each method with each graph and weight.

        The columns are `method graph weight k documents found hit_rate precision recall f f_low
        f_high p_value`. The p-value is that of a test against the first row.

        Args:
            gold: A metadata field, a `.ref` or `.lst` file, or a mapping from ids to terms.
            doc, where, containing: The documents to score.
            unit: `phrase` or `word`. The default is `phrase`, but `word` for a `.lst` file.
            method, graph, weight: One or several of each, as for `keywords`.
            top: The number k of terms to score, or several.
            match: When a term counts as a gold one: `stem`, `lemma` or `exact`.
            stemmer: A stemmer's name. The default is that of the corpus's language.
            stemmed_gold: Whether the gold is already stemmed. By default the texts tell.
            curve: Whether to give a row for every k up to `top`.
            per_document: Whether to give each document's measures in place of their means.
            plot: A file in which to draw precision against recall.
            field: With `per_document`, metadata fields to add to each row.
        """
        evaluation = Evaluation(
            gold, unit, method, graph, weight, top, match, stemmer, stemmed_gold, curve
        )
        if plot:
            from gowdb.views import curves

            curves.check(plot)
            self.check_output(plot)
        measures = self._about_documents(
            evaluation.measures, Choice(doc, where, containing), every_k=bool(plot)
        )
        if plot:
            curves.figure({self.name: summary(measures)}).save(plot)
        table = evaluation.table(measures, per_document)
        return self._answer(documents.with_fields, table=table, typed=field) if field else table

    # Terms

    def concordance(
        self,
        term: str | None = None,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        with_: str | None = None,
        graph: str = "proximity",
        relation: str | None = None,
        negated: bool = False,
        sort: str = "text",
        width: int = 60,
        top: int = 0,
        term_lists: lists.Source = None,
        ngrams: int | None = None,
        pos: OneOrMore = None,
        match: str | None = None,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """Each occurrence of a term in its context: `document sentence left match right`.

        Args:
            term: A word or phrase in any inflection, or a pattern such as `"we must *"`.
            doc, where, containing: The documents to search.
            with_: Another word. Each line is then a pair of the two.
            graph: The kind of edge that must join the pair.
            relation: A relation of `sketch` that must join the pair instead.
            negated: Whether to list the negated pairs of that relation.
            sort: `text` for the order of the text, or by the words to the `left` or `right`.
            width: Characters on each side; 0 is the whole sentence.
            top: How many lines.
            term_lists: Named lists of terms. `term` can then be a list's name. With no term, the
                lines of every list are given, after a column `term`.
            ngrams, pos: As for `frequencies`.
            match: Only the lines that this row of `frequencies` counts.
            field: Metadata fields to add after each row's `document`.
        """
        return self._about_terms(
            _with_fields(concordance, field),
            Choice(doc, where, containing),
            pattern=term,
            lists=lists.term_lists(term_lists),
            row=Row(ngrams, parts_of_speech(pos), match),
            pairing=Pairing(with_, graph, relation, negated),
            layout=Layout(sort, width, top),
        )

    def search(
        self,
        terms: str | Sequence[str],
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        method: str = "bm25",
        top: int = 10,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """The documents about some terms: `document rank score count sentence text`.

        Args:
            terms: One or several, each as for `concordance`.
            doc, where, containing: The documents to search.
            method: `bm25`, `twidf`, or `hybrid` to go by meaning too.
            top: How many documents.
            field: Metadata fields to add after each row's `document`.
        """
        settings = {"typed": as_list(terms), "method": method, "top": top}
        return self._about_terms(
            _with_fields(search, field), Choice(doc, where, containing), **settings
        )

    def collocates(
        self,
        term: str,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        graph: str = "proximity",
        measure: str = "log-dice",
        min_count: int | None = None,
        top: int = 20,
        by: str | None = None,
        exclude: OneOrMore = None,
    ) -> pd.DataFrame:
        """The words that a graph joins to a term: `word count log_dice mi frequency documents`.

        Args:
            term: As for `concordance`.
            doc, where, containing: The documents to count in.
            graph: The kind of edge.
            measure: What to sort by: `log-dice` or `mi`.
            min_count: The fewest pairs. The default is 1 to 5, by the term's frequency.
            top: How many collocates.
            by: List the collocates in each group of documents.
            exclude: Terms to leave out of the list. The other figures do not change.
        """
        choice = Choice(doc, where, containing)
        settings = {
            "typed": term,
            "association": Association(graph, measure, min_count, exclude, top),
        }
        if by:
            return self._about_documents(collocates_of_groups, choice, by=by, **settings)
        return self._about_terms(collocates, choice, **settings)

    def sketch(
        self,
        term: str,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        against: OneOrMore = None,
        min_count: int | None = None,
        top: int = 5,
    ) -> pd.DataFrame:
        """A term's collocates in each grammatical relation: `relation negated word count log_dice`.

        Args:
            term: As for `concordance`.
            doc, where, containing: The documents to count in.
            against: Conditions that choose other documents, or `"rest"`. The table then has the
                collocates that differ most between the two.
            min_count: The fewest pairs. The default is 1 to 4, by the term's frequency.
            top: How many for each relation.
        """
        settings = {"typed": term, "min_count": min_count, "top": top}
        if against:
            return self._about_documents(
                sketch_difference, Choice(doc, where, containing), against=against, **settings
            )
        return self._about_terms(sketch, Choice(doc, where, containing), **settings)

    def frequencies(
        self,
        pattern: str | None = None,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        ngrams: int | None = None,
        pos: OneOrMore = None,
        term_lists: lists.Source = None,
        by: str | None = None,
        exclude: OneOrMore = None,
        top: int = 20,
    ) -> pd.DataFrame:
        """What a pattern matches, or else every word, commonest first: `match count documents`.

        Args:
            pattern: A term, such as `"we must *"`, or the name of one of `term_lists`.
            doc, where, containing: The documents to count in.
            ngrams: Count runs of so many words. With a pattern, only those that contain it.
            pos: The parts of speech of each `*` or, if there is none, of the match's last word.
            term_lists: Named lists of terms. With no pattern, each list is a row.
            by: Count in each group of documents, with a rate `per_million`.
            exclude: Terms that no row may contain.
            top: How many, for each group.
        """
        settings = {"ngrams": ngrams, "pos": parts_of_speech(pos), "by": by, "exclude": exclude}
        return self._about_documents(
            frequencies,
            Choice(doc, where, containing),
            pattern=pattern,
            lists=lists.term_lists(term_lists),
            top=top,
            **settings,
        )

    def triples(
        self,
        *,
        subject: str | None = None,
        verb: str | None = None,
        object: str | None = None,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        by: str | None = None,
        lines: bool = False,
        field: OneOrMore = None,
        top: int | None = None,
    ) -> pd.DataFrame:
        """Who does what to whom: `subject verb object count negated`, the commonest first.

        Args:
            subject, verb, object: A term that the word in that role must be, or be part of.
            doc, where, containing: The documents to count in.
            by: Count in each group of documents, with a rate `per_million`.
            lines: Whether to give each occurrence in its context, in place of the counts.
            field: With `lines`, metadata fields to add to each.
            top: How many, for each group. The default is 20, or all the lines.
        """
        settings = {"typed": (subject, verb, object), "by": by, "lines": lines, "top": top}
        table = _with_fields(triples, field)
        return self._about_documents(table, Choice(doc, where, containing), **settings)

    def entities(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        type: OneOrMore = None,
        with_: str | None = None,
        by: str | None = None,
        exclude: OneOrMore = None,
        top: int = 20,
    ) -> pd.DataFrame:
        """The people, places and organisations that documents name: `entity type count documents`.

        They are recognised and stored the first time that they are asked for.

        Args:
            doc, where, containing: The documents to count in.
            type: One or several, such as `PERSON`. The default is all but dates and numbers.
            with_: A name. Only the entities in its sentences are then counted.
            by: Count in each group of documents.
            exclude: Terms that no name may contain.
            top: How many, for each group.
        """
        settings = {"types": as_list(type), "with_": with_, "by": by, "exclude": exclude}
        return self._about_documents(entities, Choice(doc, where, containing), top=top, **settings)

    def thesaurus(
        self, *, doc: OneOrMore = None, where: OneOrMore = None, containing: OneOrMore = None
    ) -> pd.DataFrame:
        """Abbreviations and variants of spelling to count as one, as a table for `lemmas`.

        Args:
            doc, where, containing: The documents to look in.
        """
        return self._about_documents(propose, Choice(doc, where, containing))

    # Groups of documents

    def contrast(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        against: OneOrMore = None,
        against_corpus: str | None = None,
        by: str | None = None,
        both: bool = False,
        unit: str = "word",
        graph: str = "proximity",
        measure: str = "g2",
        min_count: int | None = None,
        top: int = 20,
        pos: OneOrMore = None,
        exclude: OneOrMore = None,
        term_lists: lists.Source = None,
    ) -> pd.DataFrame:
        """The words, phrases or edges that some documents use more than others do.

        The columns are `term count other_count g2 log_ratio simple_maths documents dp lopsided`.

        Args:
            doc, where, containing: The documents to describe.
            against: Conditions that choose the documents to compare with. The default is the rest.
            against_corpus: Another corpus, from which those documents are taken.
            by: Compare each group with the other groups instead.
            both: Whether to list the other side's terms too.
            unit: `word`, `phrase` or `edge`.
            graph: The kind of edge, if the unit is `edge`.
            measure: What to sort by: `g2`, `log-ratio` or `simple-maths`.
            min_count: The fewest occurrences. The default is 1 to 5, by the amount of text.
            top: How many for each side or group.
            pos: Count only the tokens with these parts of speech, even if the graphs lack them.
            exclude: Terms to leave out of the list. The other figures do not change.
            term_lists: Named lists of terms, to rank in place of words.
        """
        named = lists.term_lists(term_lists)
        keyness = Keyness(
            unit, graph, measure, min_count, top, parts_of_speech(pos), exclude, named
        )
        sides = {"against": against, "against_corpus": against_corpus, "by": by, "both": both}
        return self._answer(
            contrast, keyness=keyness, choice=Choice(doc, where, containing), **sides
        )

    def trend(
        self,
        terms: OneOrMore = None,
        *,
        by: str,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        unit: str = "word",
        top: int = 10,
        term_lists: lists.Source = None,
        exclude: OneOrMore = None,
    ) -> pd.DataFrame:
        """Terms in each group: the field, then `term count per_million documents tokens`.

        `low high` is the rate's 95% interval, and `group_documents thin` the size of the group.

        Args:
            terms: One or several, each as for `concordance`. With none, the table lists those that
                rise most, fall most, or burst in a short run of groups, beyond chance.
            by: The field that makes the groups.
            doc, where, containing: The documents to count in.
            unit: With no terms, whether to list each `word` or `phrase`.
            top: With no terms, how many that rise, that fall and that burst.
            term_lists: Named lists, each followed as one term. `terms` can name some of them.
            exclude: With no terms, those to leave out of the list.
        """
        typed = lists.with_lists(as_list(terms), lists.term_lists(term_lists))
        settings = {"by": by, "unit": unit, "exclude": exclude, "top": top}
        return self._about_documents(trend, Choice(doc, where, containing), typed=typed, **settings)

    def theme_map(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        by: str | None = None,
        graph: str = "proximity",
        resolution: float = 1.0,
        words: int | None = None,
        examples: int = 3,
        exclude: OneOrMore = None,
    ) -> themes.Themes:
        """Every table of `themes` from one computation.

        The result has `themes`, `words`, `bridges`, `edges`, `documents`, `sentences` and `shares`.

        Args:
            doc, where, containing, graph, resolution, words: As for `themes`.
            by: The field that makes the groups of `shares`.
            examples: How many documents and sentences for each theme.
            exclude: As for `themes`.
        """
        settings = {"graph": graph, "resolution": resolution, "words": words, "exclude": exclude}
        return self._about_documents(
            themes.find, Choice(doc, where, containing), by=by, examples=examples, **settings
        )

    def themes(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        by: str | None = None,
        show: str = "themes",
        graph: str = "proximity",
        resolution: float = 1.0,
        words: int | None = None,
        top: int | None = None,
        exclude: OneOrMore = None,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """Groups of words that go together: `theme label share size words bridges document`.

        Args:
            doc, where, containing: The documents to find themes in.
            by: Give each theme's share of each group instead.
            show: The table: `themes`, `words`, `bridges`, `documents`, `sentences` or `edges`.
            graph: The kind of edge.
            resolution: A higher one gives more themes.
            words: The size of the graph. The default grows with the text, up to 600.
            top: Rows for each theme (of words, documents or sentences), for each group, or in all.
            exclude: Terms to leave out of the graph, and so of the themes.
            field: Metadata fields to add after each row's `document`.
        """
        settings = {"graph": graph, "resolution": resolution, "words": words, "exclude": exclude}
        table = _with_fields(themes.table, field)
        return self._about_documents(
            table, Choice(doc, where, containing), by=by, show=show, top=top, **settings
        )

    def topics(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        by: str | None = None,
        show: str = "topics",
        count: int | None = None,
        split: str | None = None,
        fresh: bool = False,
        encoder: File | None = None,
        exclude: OneOrMore = None,
        top: int = 0,
        field: OneOrMore = None,
        save: bool = False,
        save_as: str | None = None,
        replace: bool = False,
    ) -> pd.DataFrame:
        """Groups of documents on one subject: `topic label documents share phrases document text`.

        If topics are saved, the table is of those, unless the arguments ask for others.

        Args:
            doc, where, containing: The documents to find topics in.
            by: Give each topic's share of each group instead.
            show: `topics`, or `documents` for `document topic label typicality`.
            count: How many topics, or parts of the one that is split. By default the graph decides.
            split: The number or label of a topic to divide. The table then has its parts.
            fresh: Whether to find topics anew, though some are saved.
            encoder: An ONNX encoder, which the corpus then keeps: a folder, `OWNER/NAME` on Hugging
                Face, or `default`. `none` goes by words this once.
            exclude: Terms to keep out of the labels.
            top: How many topics in all or for each group, or documents for each topic.
            field: Metadata fields to add after each row's `document`.
            save: Whether to keep the topics as the field `topic`. Later documents join them.
            save_as: Save them, as a field of this name.
            replace: Whether they may replace saved topics that have been edited.
        """
        named = None if encoder is None else os.fspath(encoder)
        choice = Choice(doc, where, containing)
        request = topics.Request(choice, count, split, fresh, named, exclude)
        view = topics.View(show, by, top, field)
        self._join_topics()
        if save or save_as:
            with self._changing() as reader:
                table = topics.table_to_save(reader, request, view, save_as, replace)
            self._recorder.add(reader.steps)
            return table
        return self._answer(topics.table, request=request, view=view)

    def rename_topic(self, topic: str, name: str) -> None:
        """Give a saved topic another label.

        Args:
            topic: Its number or its label.
            name: The new label.
        """
        with self._changing() as reader:
            saved_topics.rename(reader, topic, name)

    def merge_topics(self, topics: Iterable[str]) -> None:
        """Make several saved topics one, which has the number and the label of the first.

        Args:
            topics: Their numbers or labels.
        """
        with self._changing() as reader:
            saved_topics.merge(reader, list(topics))

    def forget_topics(self) -> None:
        """Remove the saved topics, and the field that holds them."""
        with self._changing() as reader:
            saved_topics.forget(reader)

    # Single documents

    def similar(
        self,
        doc: str,
        *,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        method: str = "words",
        graph: str = "proximity",
        top: int = 10,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """The documents most like one, and why: `rank document score words edges`.

        The highest score is 1, which is that of a copy.

        Args:
            doc: The document's id.
            where, containing: The documents to look among.
            method: `words` to go by shared words and edges, or `semantic` by meaning.
            graph: The kind of edge.
            top: How many documents.
            field: Metadata fields to add after each row's `document`.
        """
        among = Choice(None, where, containing)
        settings = {"method": method, "graph": graph, "top": top}
        return self._answer(_with_fields(similar, field), document=doc, among=among, **settings)

    def duplicates(
        self,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        min_similarity: float = 0.8,
        field: OneOrMore = None,
    ) -> pd.DataFrame:
        """Equal and nearly equal documents: `group document kind copy_of similarity text`.

        Each group has one document whose `kind` is `keep`. The others are `exact` or `near` copies.

        Args:
            doc, where, containing: The documents to look among.
            min_similarity: The share of their pairs of adjacent words that a near copy and its
                document have in common, from 0.5 to 1.
            field: Metadata fields to add after each row's `document`.
        """
        return self._about_documents(
            _with_fields(duplicates, field),
            Choice(doc, where, containing),
            min_similarity=min_similarity,
        )

    def compare(
        self,
        a: str,
        b: str | None = None,
        *,
        show: str = "summary",
        graph: str | None = None,
        top: int | None = None,
    ) -> pd.DataFrame:
        """What two documents share, and what sets each apart.

        Args:
            a, b: The documents' ids. Without `b`, the kinds of graph of `a` are compared.
            show: `summary` gives `aspect side size jaccard correlation examples`. `words` and
                `edges` give `side rank word count other_count share other_share score`.
            graph: The kind of edge. The default is `proximity`, or `all` for one document.
            top: How many for each side. The default is 6 examples, or 10 rows.
        """
        return self._answer(compare, a=a, b=b, show=show, graph=graph, top=top)

    # Pictures and files

    def browse(
        self,
        *,
        doc: OneOrMore = None,
        graph: str = "proximity",
        sentence: int | None = None,
        word: str | None = None,
        top: int = 20,
        folder: File | None = None,
    ) -> "BrowserLink":
        """Make Neo4j Browser ready for this corpus. Open the result's `link` to see it.

        Args:
            doc: One document, to draw its graph, or two, to compare them.
            graph: The kind of edge.
            sentence: A sentence of the one document, counted from 0, to draw its tree.
            word: A word to draw across documents.
            top: How many words to draw.
            folder: Where to write a style and queries, for your own server's Browser.
        """
        from gowdb.views import browser

        picture = {"graph": graph, "sentence": sentence, "word": word, "top": top}
        target = Path(folder) if folder else None
        return self._about_documents(
            browser.prepare, Choice(as_list(doc)), folder=target, **picture
        )

    def plot_graph(
        self,
        doc: str,
        *,
        graph: str = "proximity",
        method: str = "degree",
        weight: str | None = None,
        top: int = 30,
    ) -> "Plot":
        """A document's best words and their edges. A figure shows in Jupyter, and has `save(path)`.

        Args:
            doc: The document's id.
            graph: The kind of edge; `all` gives a panel for each.
            method, weight: The score that chooses and sizes the words, as for `keywords`.
            top: How many words.
        """
        from gowdb.views.plots import graphs

        settings = {"graph": graph, "method": method, "weight": weight, "top": top}
        return self._about_documents(graphs.draw, Choice(doc), **settings)

    def plot_sentence(self, doc: str, sentence: int = 0) -> "Plot":
        """The constituency and dependency trees of a sentence.

        Args:
            doc: The document's id.
            sentence: The sentence, counted from 0.
        """
        from gowdb.views.plots import trees

        return self._about_documents(trees.draw, Choice(doc), index=sentence)

    def plot_trend(self, terms: OneOrMore = None, *, by: str, **options: Any) -> "Plot":
        """`trend` as a chart: lines over numbers and dates, or bars over other groups.

        Args:
            terms, by: As for `trend`, but there must be a term or a list.
            options: The other arguments of `trend`.
        """
        from gowdb.views.plots import charts

        if not as_list(terms) and options.get("term_lists") is None:
            raise UsageError("Name the terms to draw. `trend` with none lists those that change.")
        return charts.trend(self.trend(terms, by=by, **options))

    def plot_dispersion(
        self,
        terms: OneOrMore = None,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        by: str | None = None,
        term_lists: lists.Source = None,
    ) -> "Plot":
        """Where in each document the occurrences of terms fall.

        Args:
            terms: One or several, each as for `concordance`.
            doc, where, containing: The documents to draw.
            by: A field by which to order and label them.
            term_lists: As for `trend`.
        """
        from gowdb.views.plots import dispersion

        typed = lists.with_lists(as_list(terms), lists.term_lists(term_lists))
        return self._about_documents(
            dispersion.draw, Choice(doc, where, containing), typed=typed, by=by
        )

    def plot_contrast(
        self, *, by: str | None = None, measure: str = "g2", top: int = 10, **options: Any
    ) -> "Plot":
        """`contrast` as bars: what marks each of the two sides, or each group.

        Args:
            by, measure, top: As for `contrast`.
            options: The other arguments of `contrast`.
        """
        from gowdb.views.plots import charts

        options["both"] = not by
        return charts.contrast(self.contrast(by=by, measure=measure, top=top, **options), measure)

    def plot_themes(self, *, top: int = 100, **options: Any) -> "Plot":
        """A map of the themes' strongest words and phrases.

        Args:
            top: How many to draw, up to 300.
            options: The arguments of `theme_map`.
        """
        from gowdb.views.plots import themes

        return themes.draw(self.theme_map(**options), top)

    def plot_topics(self, *, by: str | None = None, top: int = 30, **options: Any) -> "Plot":
        """`topics` as bars or, for groups, as a grid of shares.

        Args:
            by: As for `topics`.
            top: How many of the largest topics to draw.
            options: The other arguments of `topics`.
        """
        from gowdb.views.plots import topics

        table = self.topics(by=by, show="topics", **options)
        return topics.shares(table, top) if by else topics.sizes(table, top)

    def export(
        self,
        target: File | IO[bytes],
        *,
        format: str | None = None,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        graph: str = "proximity",
        method: OneOrMore = None,
        weight: str | None = None,
        top: int | None = None,
        themes: bool = True,
    ) -> list[Path]:
        """Write the documents' graph, or their annotation. Returns the files written.

        Args:
            target: A path or a binary stream. A CSV file holds the edges, and has the words beside
                it in `NAME.nodes.csv`.
            format: `graphml`, `gexf`, `dot`, `csv` or `conllu`. The default is the file's ending.
            doc, where, containing: The documents to write.
            graph: The kind of edge.
            method: One or several scores to give each word, as for `keywords`.
            weight: An edge's value in those scores.
            top: Write so many of the most frequent words, with all their edges. By default one
                document gives its whole graph, and several give the graph of their themes.
            themes: Whether to give each word its theme. It needs GDS.
        """
        from gowdb.views.exports import Export, GraphSettings

        export = Export(target, format, GraphSettings(graph, as_list(method), weight, top, themes))
        reader = Reader(self._connect(), self.name)
        selection = Choice(doc, where, containing).listed(reader)
        self.check_output(*export.paths)
        export.write(reader, selection)
        return export.paths

    def report(
        self,
        path: File,
        *,
        doc: OneOrMore = None,
        where: OneOrMore = None,
        containing: OneOrMore = None,
        by: OneOrMore = None,
        text: bool = True,
        title: str | None = None,
    ) -> "Report":
        """Write one HTML file that works offline. The result says how much text it embeds.

        Args:
            path: The file to write.
            doc, where, containing: The documents to report on.
            by: The only metadata fields that it will hold. Numbers and dates (`year`, `year:10`)
                give trends, and other fields give contrasts.
            text: Whether to embed example sentences.
            title: The default is the corpus's name.
        """
        from gowdb.views import report

        self.check_output(path)
        settings = {"path": Path(path), "named": as_list(by), "title": title, "text": text}
        return self._about_documents(report.write, Choice(doc, where, containing), **settings)

    def check_output(self, *paths: File) -> None:
        """Raise if saving would overwrite a file that some corpus was loaded from.

        `export` and `report` do this themselves. A figure's `save` does not.

        Args:
            paths: The files that are about to be written.
        """
        for path in paths:
            catalog.require_not_source(self._connect(), path)

    @contextmanager
    def _changing(self) -> Iterator[Reader]:
        """A reader that holds the corpus's writer, so that nobody else changes it meanwhile."""
        connection = self._connect()
        with open_writer(connection, self.name) as writer:
            yield Reader(connection, self.name, writer=writer)

    def _join_topics(self) -> None:
        """If topics are saved, give one to each document that has come since."""
        stored = catalog.find(self._connect(), self.name)
        if stored and stored.topics and saved_topics.waiting(Reader(self._connect(), self.name)):
            try:
                with self._changing() as reader:
                    saved_topics.join(reader)
            except GowdbError as error:  # such as a missing encoder, which must not fail a load
                log.warning("Some documents have yet to join the saved topics. %s", error)

    def _answer(self, question: Callable[..., T], **settings: Any) -> T:
        """Call `question` with a reader, on a corpus that stays the same until it returns."""
        reader = Reader(self._connect(), self.name)
        result = reader.consistently(lambda: question(reader, **settings))
        self._recorder.add(reader.steps)
        return result

    def _about_documents(self, question: Callable[..., T], choice: Choice, /, **settings: Any) -> T:
        return self._answer(lambda reader: question(reader, choice.listed(reader), **settings))

    def _about_terms(self, question: Callable[..., T], choice: Choice, /, **settings: Any) -> T:
        return self._answer(lambda reader: question(reader, choice.for_terms(reader), **settings))


def _with_fields(
    question: Callable[..., pd.DataFrame], field: OneOrMore
) -> Callable[..., pd.DataFrame]:
    """A question whose table also has some metadata of each row's document."""

    def answer(reader: Reader, *arguments: Any, **settings: Any) -> pd.DataFrame:
        return documents.with_fields(reader, question(reader, *arguments, **settings), field)

    return answer

"""What a worker process does: parse a batch of documents and build their graphs."""

from dataclasses import dataclass, field

from gowdb.graphs.document import build
from gowdb.parsing import constituency, models, semantic
from gowdb.parsing.cleaning import clean
from gowdb.recipe import Parser, Recipe
from gowdb.store.documents import Built
from gowdb.store.headers import Header
from gowdb.text.model import Notice, Sentence


@dataclass(slots=True)
class Job:
    """A document to build, from its text or from its annotation."""

    header: Header
    content: str | list[Sentence]

    def size(self) -> int:
        """In characters."""
        if isinstance(self.content, str):
            return len(self.content)
        return sum(len(sentence.text) for sentence in self.content)


@dataclass(slots=True)
class BatchResult:
    """The graphs of a batch, and what the user should be told about it."""

    built: list[Built] = field(default_factory=list)
    blank: list[Header] = field(default_factory=list)
    """Documents with nothing left once invisible characters had gone."""
    other_languages: dict[str, str] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    converted_instead: int = 0
    """Sentences too long for benepar."""


def process(recipe: Recipe, jobs: list[Job]) -> BatchResult:
    """Parse what is not yet parsed, and build every graph. It needs no access to the server."""
    result = BatchResult()
    parser = recipe.parser
    raw = [job for job in jobs if isinstance(job.content, str)]
    parsed = _parse(raw, parser, result) if raw else {}
    for job in jobs:
        sentences = parsed[job.header.id] if isinstance(job.content, str) else job.content
        if sentences:
            result.converted_instead += _add_trees(sentences, parser)
            graph = build(sentences, recipe)
            if parser.encoder and recipe.rules.candidates != "runs":
                graph.phrases["similarity"] = semantic.similarities(sentences, graph.phrases)
            digest = _version_prefix(parser.text_rules) + graph.digest()
            result.built.append(Built(job.header, graph, digest))
        else:
            result.blank.append(job.header)
    return result


def has_text_rules(graph_digest: str, text_rules: int) -> bool:
    """Whether a stored document was built under this version of the text rules, or a later one."""
    version, colon, _ = graph_digest.partition(":")
    return (int(version) if colon else 1) >= text_rules


def _version_prefix(text_rules: int) -> str:
    """The start of a graph's digest. By it, an interrupted reparse knows what it has done."""
    return f"{text_rules}:" if text_rules > 1 else ""


def _parse(jobs: list[Job], parser: Parser, result: BatchResult) -> dict[str, list[Sentence]]:
    """The sentences of each job's text, by id. What the user should know goes into `result`."""
    from gowdb.parsing.language_detection import has_other_script, other_language
    from gowdb.parsing.pipeline import load

    pipeline = load(models.locate(parser.language, parser.location or None))
    ids = [job.header.id for job in jobs]
    cleaned = [clean(str(job.content), job.header.origin.in_cell) for job in jobs]
    parsed = pipeline.parse([text for text, _ in cleaned])
    for id_, (_, was_broken), sentences in zip(ids, cleaned, parsed, strict=True):
        if was_broken:
            result.notices.append(Notice("A broken character was dropped", id_))
        if language := other_language(sentences, pipeline.language_code, pipeline.stop_words):
            result.other_languages[id_] = language
        elif has_other_script(sentences, pipeline.language_code):
            result.notices.append(
                Notice("Some text is in a script that the model cannot read", id_)
            )
    return dict(zip(ids, parsed, strict=True))


def _add_trees(sentences: list[Sentence], parser: Parser) -> int:
    """Give a tree to each sentence that lacks one. Returns how many benepar could not parse."""
    if parser.constituency == "none":
        for sentence in sentences:
            sentence.spans = []
        return 0
    # A sentence that came tagged but not parsed has no heads, and gets no tree.
    bare = [s for s in sentences if not s.spans and (len(s.heads) == 1 or max(s.heads) >= 0)]
    if parser.constituency == "converted" or not bare:
        for sentence in bare:
            sentence.spans = constituency.convert(sentence)
        return 0
    trees = constituency.load_benepar(parser.benepar_model)(bare)
    for sentence, tree in zip(bare, trees, strict=True):
        sentence.spans = tree or constituency.convert(sentence)
    return trees.count(None)

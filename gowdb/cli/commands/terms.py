"""`concordance`, `search`, `contrast`, `trend`, `collocates` and `sketch`."""

from typing import TYPE_CHECKING, Any

import click

from gowdb.analysis import methods
from gowdb.cli import options
from gowdb.errors import UsageError

if TYPE_CHECKING:
    from pandas import DataFrame

    from gowdb.api import Corpus

_chosen = options.together(options.doc, options.where)
_against = click.option(
    "--against",
    metavar="CONDITION",
    multiple=True,
    help="The documents to compare with, written as for --where, or 'rest'. Repeatable.",
)
_min_count = click.option(
    "--min-count",
    type=click.IntRange(min=1),
    metavar="N",
    help="Leave out rarer rows.  [default: 1 to 5, by the amount of text]",
)
_phrases = click.option("--phrases", is_flag=True, help="Rank phrases in place of words.")
ngrams = click.option(
    "--ngrams", type=int, metavar="N", help="Runs of N words, with any TERM in them."
)
contrast_options = options.together(
    _chosen,
    _against,
    click.option("--against-corpus", metavar="NAME", help="Compare with another corpus."),
    options.by,
    _phrases,
    click.option("--edges", is_flag=True, help="Rank the pairs of words that --graph joins."),
    options.graph,
    options.choice("--measure", methods.KEYNESS_MEASURES, "What to sort by."),
    _min_count,
    options.pos,
    options.exclude,
    options.term_lists,
)


@click.command()
@click.argument("term", required=False)
@_chosen
@options.choice("--sort", methods.CONCORDANCE_SORTS, "As in the text, or by the words on one side.")
@click.option(
    "--width",
    type=click.IntRange(min=0),
    metavar="N",
    default=60,
    help="Characters on each side; 0 is the whole sentence.  [default: 60]",
)
@click.option("--with", "with_", metavar="WORD", help="Only where --graph joins TERM to this word.")
@options.graph
@click.option("--relation", metavar="NAME", help="With --with: a relation of `sketch` joins them.")
@click.option("--negated", is_flag=True, help="With --relation: the negated pairs.")
@options.term_lists
@click.option("--match", metavar="TEXT", help="Only the lines of this row of `frequencies`.")
@ngrams
@options.pos
@options.field
@options.top(0)
@options.question
def concordance(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Show each occurrence of a word, a phrase, a pattern or a pair in its context.

    With --with, these are the lines that a row of collocates, sketch or contrast --edges counts.
    Every command takes these terms:

    \b
      health care           in any case and inflection
      secur*  *ism          by prefix or suffix
      we must|shall *       alternatives, and any one word
      ADJ people            a part of speech, or an entity type such as PERSON
      "A*"                  exactly this
      [will]                as a row of a ranking counts it
      [lemma="we"] []{0,2}  CQL, with word, lemma, pos, tag and dep

    \b
    Examples: gowdb concordance 'health care' --sort left
              gowdb concordance tax --with cut --graph dependency
    """
    return corpus.concordance(**chosen)


@click.command()
@click.argument("terms", nargs=-1, required=True)
@_chosen
@options.choice("--method", methods.SEARCH_METHODS, "How to score a term in a document.")
@options.field
@options.top(10)
@options.question
def search(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Find the documents about some terms, each with its best sentence.

    Example: gowdb search 'civil war' emancipation
    """
    return corpus.search(**chosen)


@click.command()
@contrast_options
@click.option("--both", is_flag=True, help="Also list what marks the other side.")
@options.top(20)
@options.question
def contrast(corpus: "Corpus", phrases: bool, edges: bool, **chosen: Any) -> "DataFrame":
    """List what marks some documents off from the rest, or each group from the others.

    g2 is the evidence for a difference, and log_ratio its size in doublings. dp runs from 0, for
    a term spread evenly, to 1. A term that is lopsided, being mostly in one document, comes last.

    \b
    Examples: gowdb contrast --where 'year<1940' --against 'year>=1990' --both
              gowdb contrast --where 'year>=1980' --by party --phrases
              gowdb contrast --by decade --top 5
    """
    return corpus.contrast(unit=unit(phrases, edges), **chosen)


def unit(phrases: bool, edges: bool) -> str:
    """What --phrases and --edges ask to count."""
    if phrases and edges:
        raise UsageError("Choose either --phrases or --edges.")
    if edges:
        return "edge"
    return "phrase" if phrases else "word"


@click.command()
@click.argument("terms", nargs=-1)
@options.by
@_chosen
@_phrases
@options.term_lists
@options.exclude
@options.top(10)
@options.question
def trend(corpus: "Corpus", by: str | None, phrases: bool, **chosen: Any) -> "DataFrame":
    """Follow terms over time or across groups; with none, list what rises, falls or bursts.

    low and high are a rate's 95% interval. A thin group has too little text to be a peak. Words
    are listed as rising, falling or bursting only if chance cannot explain it.

    \b
    Examples: gowdb trend 'health care' tariff --by decade
              gowdb trend --by year --where 'year>=1945' --phrases
    """
    if not by:
        raise UsageError("Say what to follow the terms over, as in --by year or --by date:month.")
    return corpus.trend(by=by, unit="phrase" if phrases else "word", **chosen)


@click.command()
@click.argument("term")
@_chosen
@options.by
@options.graph
@options.choice(
    "--measure", methods.ASSOCIATION_MEASURES, "What to sort by; mi favours rarer words."
)
@_min_count
@options.exclude
@options.top(20)
@options.question
def collocates(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """List the words that a graph joins to a word or phrase.

    Read a row's lines with: gowdb concordance TERM --with '[LEMMA]'

    Example: gowdb collocates freedom --graph dependency
    """
    return corpus.collocates(**chosen)


@click.command()
@click.argument("term")
@_chosen
@_against
@_min_count
@options.top(5)
@options.question
def sketch(corpus: "Corpus", **chosen: Any) -> "DataFrame":
    """Show how a term is used: its modifiers, verbs, objects and conjuncts.

    ~ stands for the term beside a preposition, and --top is for each relation. With --against,
    difference is above 0 for the --where part and below for the other; 2 or more is notable.

    Read a row's lines with: gowdb concordance TERM --with '[LEMMA]' --relation NAME

    Example: gowdb sketch freedom --where 'year<1940' --against 'year>=1940'
    """
    return corpus.sketch(**chosen)

"""Markdown as its readers see it, without fenced code. Front matter is metadata."""

import re
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt

from gowdb.readers import html, markup
from gowdb.readers.entry import Entry, Unreadable
from gowdb.readers.rows import as_row

# The plug-in for front matter would also swallow prose that stands between two rules.
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_LONGEST_FRONT_MATTER = 100_000


def front_matter(source: str) -> tuple[dict[str, object], str]:
    """The fields of a leading YAML block, and the rest of the source."""
    match = _FRONT_MATTER.match(source, 0, _LONGEST_FRONT_MATTER)
    if not match:
        return {}, source
    try:
        # An alias can make a few lines expand without end.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(match[1])):
            raise Unreadable("its front matter uses YAML aliases; write their values out")
        row = as_row(yaml.load(match[1], yaml.BaseLoader))  # builds only strings, lists and dicts
    except yaml.YAMLError:
        row = None
    return (row, source[match.end() :]) if isinstance(row, dict) else ({}, source)


def entries(source: str) -> Iterator[Entry]:
    fields, body = front_matter(source)
    # What is nested deeper than maxNesting is silently left out, so let the stack give way first.
    parser = MarkdownIt("commonmark", {"maxNesting": 10_000}).enable(["table", "strikethrough"])
    parser.add_render_rule("fence", lambda *_: "")
    root = html.parse(html.unclosed_escaped(parser.render(body)))
    yield Entry(markup.paragraphs(root, html.role), fields=fields)

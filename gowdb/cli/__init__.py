"""The command line: options in, tables out."""

import logging
import os
import sys
from typing import Any

import click

from gowdb.cli.commands import (
    browse,
    comparing,
    corpora,
    counting,
    entities,
    evaluate,
    export,
    loading,
    plot,
    query,
    ranking,
    report,
    terms,
    thesaurus,
    topics,
)
from gowdb.cli.output import notify
from gowdb.cli.server import server
from gowdb.errors import GowdbError, UsageError, interruption_first
from gowdb.messages import log, on_command_line


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        notify(record.getMessage())


class _Gowdb(click.Group):
    """Turns failures into a line or two and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        handler = _Notices()
        log.setLevel(logging.INFO)
        log.addHandler(handler)
        try:
            with interruption_first(), on_command_line():
                return super().invoke(ctx)
        except GowdbError as error:
            notify(f"Error: {error}")
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except click.UsageError as error:
            if isinstance(error, click.exceptions.NoArgsIsHelpError):
                raise
            notify(
                f"Error: {error.format_message()}\nSee: {(error.ctx or ctx).command_path} --help"
            )
            ctx.exit(2)
        except BrokenPipeError:  # the reader, such as `head`, has all that it wants
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            file = f": {error.filename}" if error.filename else ""
            notify(f"Error: {error.strerror or error}{file}")
            ctx.exit(1)
        except KeyboardInterrupt:
            notify("Interrupted. Nothing is half written: run the command again to finish.")
            ctx.exit(1)
        finally:
            log.removeHandler(handler)


@click.group("gowdb", cls=_Gowdb, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gowdb")
@click.option("--uri", metavar="URI", help="Your own Neo4j, in place of the private server.")
def main(uri: str | None) -> None:
    """Explore a corpus as graphs-of-words in Neo4j.

    \b
    Start with: gowdb ingest FOLDER
          then: gowdb keyphrases --overall
    """


for _command in (
    browse.browse,
    comparing.compare,
    comparing.explain,
    comparing.similar,
    comparing.duplicates,
    comparing.themes,
    corpora.corpora,
    corpora.documents,
    corpora.fields,
    corpora.remove,
    corpora.show,
    counting.frequencies,
    counting.triples,
    entities.entities,
    evaluate.evaluate,
    export.export,
    loading.ingest,
    loading.rebuild,
    plot.plot,
    query.query,
    ranking.keyphrases,
    ranking.keywords,
    report.report,
    server,
    terms.collocates,
    terms.concordance,
    terms.contrast,
    terms.search,
    terms.sketch,
    terms.trend,
    thesaurus.thesaurus,
    topics.topics,
):
    main.add_command(_command)

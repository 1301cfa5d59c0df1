"""The command line: options in, tables out. Each module of `commands` adds its own."""

import logging
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from gowdb.cli import commands
from gowdb.cli.output import notify
from gowdb.cli.server import server
from gowdb.errors import GowdbError, UsageError, interruption_first
from gowdb.messages import on_command_line


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        notify(record.getMessage())


class _Gowdb(click.Group):
    """Turns failures into a line or two and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        logger, handler = logging.getLogger("gowdb"), _Notices()
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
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
            notify(
                f"Error: {error.strerror or error}" + f": {error.filename}" * bool(error.filename)
            )
            ctx.exit(1)
        except KeyboardInterrupt:
            notify("Interrupted. Nothing is half written: run the command again to finish.")
            ctx.exit(1)
        finally:
            logger.removeHandler(handler)


@click.group("gowdb", cls=_Gowdb, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gowdb")
@click.option("--uri", metavar="URI", help="Your own Neo4j, in place of the private server.")
def main(uri: str | None) -> None:
    """Explore a corpus as graphs-of-words in Neo4j.

    \b
    Start with: gowdb ingest FOLDER
          then: gowdb keyphrases --overall
    """


main.add_command(server)
for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    for _command in vars(import_module(_module.name)).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)

"""`browse`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from gowdb.cli import options
from gowdb.cli.output import notify


@click.command()
@options.corpus
@click.option("--doc", metavar="ID", multiple=True, help="Draw its graph. Twice: side by side.")
@options.graph
@click.option(
    "--sentence", type=click.IntRange(0, 10**9), metavar="N", help="Draw this tree, from 0."
)
@click.option("--word", metavar="WORD", help="Draw this word across documents.")
@options.top(20)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the style and queries here.  [default for your own server: gowdb-browser]",
)
@click.option("--no-open", is_flag=True, help="Only print the link.")
@options.uri
def browse(corpus: str | None, no_open: bool, uri: str | None, **chosen: Any) -> None:
    """Open Neo4j Browser on a corpus, with a guide of queries to click.

    Example: gowdb browse --doc kettle.txt --graph dependency
    """
    browser = options.database(uri).corpus(corpus).browse(**chosen)
    if browser.folder:
        file = "picture.cypher" if browser.query else "a .cypher file"
        notify(
            f"Wrote a style and queries to {browser.folder}. In your server's Browser:\n"
            "  1. Drop style.grass on the page, for captions and colours.\n"
            '  2. Run  :config autoComplete:false  or untick "Connect result nodes".\n'
            f"  3. Drop {file} on it, and run it."
        )
    if not browser.link:
        click.echo(browser.folder)
        return
    click.echo(browser.link)
    notify(f"Sign in as {browser.user}, with the password from: gowdb server status --password")
    notify("A guide then opens. To get it back, reload the page.")
    if browser.query:
        notify("The query is then in the editor: Ctrl+Enter (on a Mac, Cmd+Enter) draws it.")
    if not (no_open or _opened(browser.link)):
        notify("No web browser was opened. Open the link on this machine.")


def _opened(link: str) -> bool:
    """Open the link if there is a display. With none, a text browser would take the terminal."""
    import webbrowser

    shown = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return (shown or sys.platform in ("darwin", "win32")) and webbrowser.open(link)

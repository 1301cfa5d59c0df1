"""`gowdb server`: manage the private Neo4j."""

import click

from gowdb import server as private


@click.group()
def server() -> None:
    """Start, stop or inspect the private Neo4j server.

    Other commands start it when they need it. GOWDB_HOME names its folder.
    """


@server.command()
def start() -> None:
    """Start the server, unless it is running.

    Example: GOWDB_HEAP=4g gowdb server start
    """
    private.ensure_running()
    _describe()


@server.command()
def stop() -> None:
    """Stop the server. Its corpora stay on disk."""
    click.echo("Stopped the server." if private.stop() else "The server is not running.", err=True)


@server.command()
def reset_password() -> None:
    """Restart the server with a new random password. Its corpora are kept.

    For when the password was changed and forgotten, or its file is lost.
    """
    private.reset_password()
    click.echo("The password is new. To see it, run: gowdb server status --password", err=True)


@server.command()
@click.option("--password", is_flag=True, help="Print only the password, for Neo4j Browser.")
def status(password: bool) -> None:
    """Show whether the server is running, its address and its folder.

    Example: gowdb server status --password
    """
    if not password:
        _describe()
    elif address := private.status().address:
        click.echo(address.password)
    else:
        raise click.ClickException("The server is not running. Start it with: gowdb server start")


def _describe() -> None:
    state = private.status()
    rows = {"status": _in_words(state)}
    if state.address:
        rows |= {
            "pid": str(state.pid),
            "uri": state.address.uri,
            "browser": str(state.address.browser),
            "user": state.address.user,
            "password": "shown by: gowdb server status --password",
        }
    for name, value in (rows | {"home": str(state.home), "log": str(state.log)}).items():
        click.echo(f"{name:<9} {value}")


def _in_words(state: private.Status) -> str:
    if state.moved:
        return "running, but its folder was moved: the next command restarts it"
    if state.running:
        return "running"
    return "starting" if state.pid else "stopped"

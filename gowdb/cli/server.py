"""`gowdb server`: manage the private Neo4j."""

import click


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
    from gowdb import server as private

    private.ensure_running()
    _describe()


@server.command()
def stop() -> None:
    """Stop the server. Its corpora stay on disk."""
    from gowdb import server as private

    click.echo("Stopped the server." if private.stop() else "The server is not running.", err=True)


@server.command()
@click.option("--password", is_flag=True, help="Print only the password, for Neo4j Browser.")
def status(password: bool) -> None:
    """Show whether the server is running, its address and its folder.

    Example: gowdb server status --password
    """
    from gowdb import server as private

    if not password:
        _describe()
    elif address := private.status().address:
        click.echo(address.password)
    else:
        raise click.ClickException("The server is not running. Start it with: gowdb server start")


def _describe() -> None:
    from gowdb import server as private

    state = private.status()
    rows = {"status": "running" if state.running else "starting" if state.pid else "stopped"}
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

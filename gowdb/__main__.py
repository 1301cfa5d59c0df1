"""The `gowdb` program, also run by `python -m gowdb`."""

import gc
import sys

from gowdb.cli import main


def run() -> None:
    """Run the command line.

    Garbage is collected rarely, since looking for it among the imports slows every short command.
    On Windows, Click does the shell's work of expanding `*.txt` and `$name`. Only the paths of
    `ingest` need that, and it would spoil search patterns and Cypher's parameters.
    """
    gc.set_threshold(200_000)
    try:
        main(prog_name="gowdb", windows_expand_args="ingest" in sys.argv)
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()

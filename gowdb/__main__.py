"""The `gowdb` program, also run by `python -m gowdb`."""

import gc

from gowdb.cli import main


def run() -> None:
    """A quarter of a short command's time would go on looking for garbage among its imports."""
    gc.set_threshold(200_000)
    try:
        main(prog_name="gowdb")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()

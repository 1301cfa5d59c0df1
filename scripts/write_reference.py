"""Write the command and Python references from the code: `make reference`."""

import inspect
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import gowdb
from gowdb.cli import main

DOCS = Path(__file__).parents[1] / "docs"
NOTE = "`make reference` writes this page from the code.\n"


def commands(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(
        command, parent, command.name, terminal_width=100, **command.context_settings
    )
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for _, child in sorted(command.commands.items()):
            yield from commands(child, context)


def function(name: str, member: Callable[..., Any] | property) -> str:
    call = name
    if not isinstance(member, property):
        parameters = inspect.signature(member).parameters.values()
        bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
        call += str(inspect.Signature(bare))
    description, _, arguments = (inspect.getdoc(member) or "").partition("\n\nArgs:\n")
    paragraphs = [f"### {name}", f"`{call}`", re.sub(r"(?<!\n)\n(?!\n)", " ", description)]
    if arguments:
        paragraphs.append("\n".join(map(bullet, re.sub(r"\n {8}", " ", arguments).splitlines())))
    return "\n\n".join(paragraphs) + "\n"


def bullet(line: str) -> str:
    names, _, meaning = line.strip().partition(": ")
    return f"- `{names.replace(', ', '`, `')}`: {meaning}"


def python() -> Iterator[str]:
    yield "Failures raise `gowdb.GowdbError`, and wrong arguments its subclass `UsageError`.\n"
    yield function("gowdb.connect", gowdb.connect)
    for cls in (gowdb.Database, gowdb.Corpus):
        yield f"## {cls.__name__}\n\n{inspect.getdoc(cls)}\n"
        for name, member in inspect.getmembers(cls):
            if not name.startswith("_"):
                yield function(f"{cls.__name__}.{name}", member)


def pages() -> dict[Path, str]:
    return {
        DOCS / "commands.md": "\n".join(["# Command reference\n", NOTE, *commands(main)]),
        DOCS / "python.md": "\n".join(["# Python reference\n", NOTE, *python()]),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")

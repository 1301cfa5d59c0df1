"""What the Python interface documents, and how its messages differ from the command line's."""

import inspect
import re

import pytest

import gowdb

PUBLIC = [gowdb.connect] + [
    method
    for cls in (gowdb.Database, gowdb.Corpus)
    for name, method in inspect.getmembers(cls, inspect.isfunction)
    if not name.startswith("_")
]


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__qualname__)
def test_every_parameter_is_documented(function):
    arguments = inspect.getdoc(function).partition("Args:\n")[2]
    documented = ", ".join(re.findall(r"(?m)^    (\w[\w, ]*):", arguments)).split(", ")
    assert set(filter(None, documented)) == inspect.signature(function).parameters.keys() - {"self"}


@pytest.mark.parametrize(
    ("name", "arguments", "options", "in_python", "on_command_line"),
    [
        (
            "keywords",
            {"by": "bench", "overall": True},
            "--by bench --overall",
            "either `by` or `overall`",
            "either --by or --overall",
        ),
        ("keywords", {"doc": "zz"}, "--doc zz", "corpus.documents()", "with: gowdb documents"),
        (
            "trend",
            {"by": "bench"},
            "--by bench",
            "db.corpus('demo').ingest(type='bench=number')",
            "gowdb ingest --corpus demo --type bench=number",
        ),
    ],
)
def test_a_message_names_the_argument_or_the_option(
    cli, demo, name, arguments, options, in_python, on_command_line
):
    with pytest.raises(gowdb.GowdbError) as raised:
        getattr(demo, name)(**arguments)
    assert in_python in str(raised.value)
    assert "--" not in str(raised.value)
    status = 2 if isinstance(raised.value, gowdb.UsageError) else 1
    assert on_command_line in cli(name, "--corpus", "demo", *options.split(), status=status).stderr

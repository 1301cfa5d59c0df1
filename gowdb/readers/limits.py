"""How much input gowdb takes. Anything larger is refused before it is parsed."""

DOCUMENT_CHARACTERS = 50_000_000
RECORD_CHARACTERS = 200_000_000
"""One row, JSON value, web page, XML or RTF file, markup and escapes included."""

ID_CHARACTERS = 1_000
"""At four bytes a character this is half of what a key in a Neo4j index may hold."""

FIELDS = 1_000
"""Distinct metadata names in one load."""
FIELD_NAME_CHARACTERS = 200
FIELD_CHARACTERS = 1_000_000

PDF_PAGES = 50_000
SHEET_ROWS = 1_048_576
"""The most that Excel can save."""

ARCHIVE_DEPTH = 3
EXPANSION_BYTES = 250_000_000
EXPANSION_RATIO = 100
"""A compressed file may expand to EXPANSION_BYTES plus this many times its own size."""
OFFICE_BYTES = 200_000_000
"""An XLS file, or the expanded parts of a zipped document that are held whole."""

"""Input as a load into an empty corpus would take it, with no server."""

from gowdb.loading import joining


def prepared(inputs, text_fields=(), id_field=None, metadata=None, encoding=None):
    return joining.prepared(inputs, text_fields, id_field, metadata, encoding)

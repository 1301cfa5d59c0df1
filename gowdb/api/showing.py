"""Showing."""

from gowdb.api.base import CorpusBase


class Showing(CorpusBase):
    pass

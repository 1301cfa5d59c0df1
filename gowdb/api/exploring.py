"""Exploring."""

from gowdb.api.base import CorpusBase


class Exploring(CorpusBase):
    pass

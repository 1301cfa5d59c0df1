"""Relating."""

from gowdb.api.base import CorpusBase


class Relating(CorpusBase):
    pass

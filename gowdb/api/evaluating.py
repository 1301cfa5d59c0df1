"""Evaluating."""

from gowdb.api.base import CorpusBase


class Evaluating(CorpusBase):
    pass

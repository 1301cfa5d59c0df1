"""Tokens and trees to words, phrases and edges, as pure functions."""

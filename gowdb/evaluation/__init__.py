"""Scoring rankings against a gold standard."""

"""Metadata: cells as tables hold them, and the one type that each field has in a corpus."""

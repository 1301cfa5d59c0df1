"""Ingest and rebuild: records go through parsing and graph building to the store's writer."""

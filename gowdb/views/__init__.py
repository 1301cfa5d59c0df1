"""Ways to see a corpus: Neo4j Browser, figures, exports and the report."""

"""A corpus explorer on Neo4j."""

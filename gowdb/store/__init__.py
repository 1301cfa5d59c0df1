"""The connection to Neo4j, the schema, and the only path by which a corpus is written."""

"""Questions about a corpus: bind parameters, run a file of `cypher/`, shape the table."""

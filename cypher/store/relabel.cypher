// Replace the source and metadata of documents, keeping what was worked out from their text.
UNWIND $documents AS properties
MATCH (document:Document {gowdb_key: $corpus + '/' + properties.id})
WITH document, properties, document {.corpus, .tokens, .gowdb_key, .gowdb_words, .gowdb_graph} AS kept
SET document = properties, document += kept

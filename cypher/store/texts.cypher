// The sentences of each of $documents, in order.
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
RETURN id, COLLECT {
  MATCH (document)-[:HAS_SENTENCE]->(sentence) RETURN sentence.text ORDER BY sentence.index
} AS sentences

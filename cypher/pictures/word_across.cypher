// A word in the 6 documents that use it most, with its 2 closest neighbours in each.
// :param {corpus: 'demo', word: 'owner'}
MATCH (:Lemma {gowdb_key: $corpus + '/' + $word})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
WITH word, document ORDER BY word.count DESC, document.id LIMIT 6
MATCH path = (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->()
RETURN path, COLLECT {
  MATCH near = (word)-[edge:PROXIMITY]-(other)
  RETURN near ORDER BY edge.weight DESC, other.lemma LIMIT 2
} AS neighbours

// A word in the documents that have it most often, with its 2 closest neighbours in each, by the
// edges of $kinds. The documents are as many as make up to $top words in all, and at least one.
// :param {corpus: 'demo', word: 'owner', kinds: ['PROXIMITY'], top: 20}
MATCH (:Lemma {gowdb_key: $corpus + '/' + $word})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
WITH word, document ORDER BY word.count DESC, document.id LIMIT CASE WHEN $top < 3 THEN 1 ELSE $top / 3 END
MATCH path = (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->()
RETURN path, COLLECT {
  MATCH near = (word)-[edge:$any($kinds)]-(other)
  WITH other, sum(edge.weight) AS weight, collect(near) AS edges ORDER BY weight DESC, other.lemma LIMIT 2
  UNWIND edges AS near
  RETURN near
} AS neighbours

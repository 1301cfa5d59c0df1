// A document's graph-of-words: each word, and its edges of the chosen kinds merged.
// Merging sums count and weight, and takes the least distance. Each edge appears once.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY']}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
RETURN id AS document, word.lemma AS lemma, word.text AS text, word.pos AS pos, word.count AS count,
  COLLECT {
    MATCH (word)-[edge:$any($kinds)]->(other)
    WITH other.lemma AS lemma, sum(edge.count) AS count, min(edge.distance) AS distance,
      sum(edge.weight) AS weight
    RETURN {lemma: lemma, count: count, distance: distance, weight: weight} ORDER BY lemma
  } AS edges
ORDER BY document, lemma

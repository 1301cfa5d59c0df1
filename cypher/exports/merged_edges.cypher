// The edges among some words, merged over documents and kinds: the sums of count and weight, the
// least distance, and the number of documents. Each pair appears once.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt'], kinds: ['PROXIMITY'], lemmas: ['element', 'heating', 'kettle']}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
WHERE word.lemma IN $lemmas
MATCH (word)-[edge:$any($kinds)]->(other) WHERE other.lemma IN $lemmas
RETURN word.lemma AS source, other.lemma AS target, sum(edge.weight) AS weight,
  sum(edge.count) AS count, min(edge.distance) AS distance, count(DISTINCT id) AS documents

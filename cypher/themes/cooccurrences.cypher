// Each document's graph among some words, as lists. $places gives each word's lemma a number.
// `word` and `count` are its words; `source`, `target`, `pairs` and `weight` its edges of $kinds.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], places: {acid: 0, citric: 1, element: 2, heating: 3, kettle: 4, water: 5}}
UNWIND $documents AS id
CALL (id) {
  MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
  WITH word, $places[word.lemma] AS place WHERE place IS NOT NULL
  RETURN collect(word) AS words, collect(place) AS places, collect(word.count) AS counts
}
CALL (words, places) {
  UNWIND range(0, size(words) - 1) AS i
  WITH words[i] AS word, places[i] AS source
  MATCH (word)-[edge:$any($kinds)]->(other)
  WITH source, edge, $places[other.lemma] AS target WHERE target IS NOT NULL
  RETURN collect(source) AS source, collect(target) AS target, collect(edge.count) AS pairs,
    collect(edge.weight) AS weight
}
RETURN id AS document, places AS word, counts AS count, source, target, pairs, weight

// The edges that touch the words in $lemmas, the heaviest first. w is its value by $weight.
// :param {corpus: 'demo', document: 'kettle.txt', lemmas: ['kettle'], kinds: ['PROXIMITY'], weight: 'weight'}
MATCH (:Document {gowdb_key: $corpus + '/' + $document})-[:HAS_WORD]->(word)
WHERE word.lemma IN $lemmas
MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]-(other)
WHERE type(edge) IN $kinds AND NOT (other.lemma IN $lemmas AND other.lemma < word.lemma)
WITH word, other, sum(edge.count) AS count, min(edge.distance) AS distance, sum(edge.weight) AS weight
ORDER BY round(weight, 9) DESC, word.lemma, other.lemma
RETURN word.text AS word, other.text AS other_word, other.lemma AS other_lemma, count, distance,
  CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN distance WHEN 'count' THEN count
    ELSE weight END AS w

// `explain`: the edges at the words in $lemmas, the heaviest first. w is an edge's value by $weight.
// :param {corpus: 'demo', documents: ['kettle.txt'], lemmas: ['kettle'], kinds: ['PROXIMITY'], weight: 'weight'}
MATCH (:Document {gowdb_key: $corpus + '/' + $documents[0]})-[:HAS_WORD]->(word)
WHERE word.lemma IN $lemmas
MATCH (word)-[edge:$any($kinds)]-(other)
WHERE NOT (other.lemma IN $lemmas AND other.lemma < word.lemma)
WITH word, other, sum(edge.count) AS count, min(edge.distance) AS distance, sum(edge.weight) AS weight,
  CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance) ELSE sum(edge[$weight]) END AS w
ORDER BY round(weight, 9) DESC, word.lemma, other.lemma
RETURN word.text AS word, other.text AS other_word, other.lemma AS other_lemma, count, distance, w

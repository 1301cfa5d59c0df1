// Each word that several of $documents have, with their places in that list and its count in each.
// :param {corpus: 'demo', documents: ['kettle.txt', 'steam-iron.txt']}
UNWIND range(0, size($documents) - 1) AS place
MATCH (:Document {gowdb_key: $corpus + '/' + $documents[place]})-[:HAS_WORD]->(word)
WITH word.lemma AS lemma, collect(place) AS places, collect(word.count) AS counts
WHERE size(places) > 1
RETURN lemma, places, counts ORDER BY lemma

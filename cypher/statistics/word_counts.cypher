// For each word, its count in each document that has it, as [place in $keys, count].
// :param {keys: ['demo/kettle.txt', 'demo/toaster.txt']}
UNWIND range(0, size($keys) - 1) AS place
MATCH (:Document {gowdb_key: $keys[place]})-[:HAS_WORD]->(word)
RETURN word.lemma AS lemma, collect([place, word.count]) AS uses

// For each phrase of several words, how often it is a keyphrase candidate in each document, as
// [place in $keys, count]. The text may hold it more often.
// :param {keys: ['demo/kettle.txt', 'demo/toaster.txt']}
UNWIND range(0, size($keys) - 1) AS place
MATCH (:Document {gowdb_key: $keys[place]})-[:HAS_PHRASE]->(phrase)
WITH place, phrase, phrase.lemma AS lemma WHERE lemma CONTAINS ' '
RETURN lemma, collect([place, phrase.count]) AS uses

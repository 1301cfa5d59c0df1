// The count of each word in each document that has it.
// Takes: members, a list of documents as {key}. Gives: lemma; places in members; their counts.
UNWIND range(0, size(members) - 1) AS place
MATCH (:Document {gowdb_key: members[place].key})-[:HAS_WORD]->(word)
RETURN word.lemma AS lemma, collect(place) AS places, collect(word.count) AS counts

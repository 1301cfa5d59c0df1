// How often each phrase of several words is a keyphrase candidate in each document. The text may
// have it more often, inside longer phrases. Takes and gives the same as word_counts.cypher.
UNWIND range(0, size(members) - 1) AS place
MATCH (:Document {gowdb_key: members[place].key})-[:HAS_PHRASE]->(phrase)
WITH place, phrase, phrase.lemma AS lemma WHERE lemma CONTAINS ' '
RETURN lemma, collect(place) AS places, collect(phrase.count) AS counts

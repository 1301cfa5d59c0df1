// The count of the edges of $kinds between each pair of words, in each document.
// Takes and gives the same as word_counts.cypher, but `lemma` is a list of two.
// Pairs are gathered under one first word at a time, since all of them would not fit in memory.
// A statement uses one core, so the first words are divided into $shards, and this is $shard.
UNWIND range(0, size(members) - 1) AS place
MATCH (:Document {gowdb_key: members[place].key})-[:HAS_WORD]->(word)
WITH place, word, word.lemma AS first WHERE size(first) % $shards = $shard
WITH first, collect(place) AS word_places, collect(word) AS words
CALL (word_places, words) {
  UNWIND range(0, size(words) - 1) AS i
  WITH word_places[i] AS place, words[i] AS word
  MATCH (word)-[edge:$any($kinds)]->(other)
  WITH other.lemma AS second, place, sum(edge.count) AS count
  WITH second, collect(place) AS places, collect(count) AS counts, sum(count) AS total
  WHERE total >= $min_count
  RETURN second, places, counts
}
RETURN [first, second] AS lemma, places, counts

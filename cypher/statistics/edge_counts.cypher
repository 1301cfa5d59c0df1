// For each pair of words, the count of its edges of $kinds in each document, as [place in $keys,
// count]. An edge points to the larger lemma, so a pair is met once, under its smaller.
// The work can be split into $shards, of which this is number $shard.
// :param {keys: ['demo/kettle.txt', 'demo/toaster.txt'], kinds: ['DEPENDENCY'], min_count: 1, shard: 0, shards: 1}
UNWIND range(0, size($keys) - 1) AS place
MATCH (:Document {gowdb_key: $keys[place]})-[:HAS_WORD]->(word)
WITH place, word, word.lemma AS one WHERE size(one) % $shards = $shard
WITH one, collect([place, word]) AS words
CALL (words) {
  UNWIND words AS entry
  WITH entry[0] AS place, entry[1] AS word
  CALL (word) {
    WITH word WHERE 'PROXIMITY' IN $kinds MATCH (word)-[edge:PROXIMITY]->(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'DEPENDENCY' IN $kinds MATCH (word)-[edge:DEPENDENCY]->(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'CONSTITUENCY' IN $kinds MATCH (word)-[edge:CONSTITUENCY]->(other) RETURN edge, other
  }
  WITH place, other.lemma AS other, edge.count AS count
  WITH other, collect([place, count]) AS edges, sum(count) AS total WHERE total >= $min_count
  CALL (edges) {
    UNWIND CASE size($kinds) WHEN 1 THEN [] ELSE edges END AS edge
    WITH edge[0] AS place, sum(edge[1]) AS count
    RETURN collect([place, count]) AS summed
  }
  RETURN other, CASE summed WHEN [] THEN edges ELSE summed END AS uses
}
RETURN [one, other] AS lemma, uses

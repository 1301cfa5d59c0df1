// The $top of the documents $among (null for all) by the sum of their terms' scores, each with its
// best sentence.
// A score is that of scores/bm25.cypher or scores/twidf.cypher, with a term's uses as tf and their
// share of their words' strength as tw. The uses come from the whole corpus, which gives df.
WITH term, document, collect([sentence, first, last]) AS uses
WITH term, collect([document, uses]) AS found
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH term, found, log((corpus.documents + 1.0) / size(found)) AS idf,
  toFloat(corpus.tokens) / corpus.documents AS mean_length
UNWIND found AS entry
WITH term, idf, entry[0] AS document, entry[1] AS uses, entry[0].tokens / mean_length AS length
WHERE $among IS NULL OR document.id IN $among
WITH document, sum(size(uses)) AS count, collect([term, idf, uses]) AS matches, sum(idf * CASE $method
  WHEN 'bm25' THEN 2.2 * size(uses) / (1.2 * (1 - 0.5 + 0.5 * length) + size(uses))
  ELSE reduce(tw = 0.0, token IN [use IN uses | use[1]] + [use IN uses | use[2]] |
    tw + coalesce(head([(token)-[:FORM_OF]->(word) | word.strength / word.count / 2]), 0)
  ) / (1 - 0.75 + 0.75 * length) END) AS score
WITH document, count, matches, round(score, 9) AS score ORDER BY score DESC, document.id LIMIT $top
CALL (matches) {
  UNWIND matches AS match
  UNWIND match[2] AS use
  WITH use[0] AS sentence, match[0] AS term, match[1] AS idf, count(*) AS uses
  WITH sentence, round(sum(idf), 9) AS rarity, sum(uses) AS uses
  RETURN sentence ORDER BY rarity DESC, uses DESC, sentence.index LIMIT 1
}
RETURN document.id AS document, score, count, sentence.index AS sentence, sentence.text AS text

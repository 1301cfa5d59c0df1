// `search`: the $top documents among $among (null for all) by the sum of their terms' scores, each
// with its best sentence. $terms is as in terms/occurrences.cypher.
// A score is that of scores/twidf.cypher, or of scores/bm25.cypher with the b = 0.75 that is usual
// in retrieval. tf is the number of a term's occurrences, and tw their share of their words'
// strength. df is counted in the whole corpus.
// :param {corpus: 'demo', terms: [{words: [{lemma: 'kettle'}]}], among: null, method: 'bm25', top: 10}
CALL () { INCLUDE terms/occurrences WITH null AS $documents }
WITH term, document, collect({sentence: sentence, first: first, last: last}) AS occurrences
WITH term, count(*) AS df, collect({document: document, occurrences: occurrences}) AS postings
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH postings, log((corpus.documents + 1.0) / df) AS idf,
  toFloat(corpus.tokens) / corpus.documents AS mean_length
UNWIND postings AS posting
WITH idf, posting.document AS document, posting.occurrences AS occurrences,
  size(posting.occurrences) AS tf, posting.document.tokens / mean_length AS length
WHERE $among IS NULL OR document.id IN $among
WITH document, occurrences, idf, tf, CASE $method
  WHEN 'bm25' THEN 2.2 * tf / (1.2 * (1 - 0.75 + 0.75 * length) + tf)
  ELSE reduce(tw = 0.0, token IN [each IN occurrences | each.first] + [each IN occurrences | each.last] |
    tw + coalesce(head([(token)-[:FORM_OF]->(word) | word.strength / word.count / 2]), 0)
  ) / (1 - 0.75 + 0.75 * length)
END AS weight
WITH document, round(sum(idf * weight), 9) AS score, sum(tf) AS count,
  collect({idf: idf, occurrences: occurrences}) AS terms
ORDER BY score DESC, document.id LIMIT $top

// The best sentence has the rarest terms, and then the most occurrences.
CALL (terms) {
  UNWIND range(0, size(terms) - 1) AS term
  UNWIND terms[term].occurrences AS occurrence
  WITH occurrence.sentence AS sentence, term, terms[term].idf AS idf, count(*) AS count
  WITH sentence, round(sum(idf), 9) AS rarity, sum(count) AS count
  RETURN sentence ORDER BY rarity DESC, count DESC, sentence.index LIMIT 1
}
WITH collect({document: document.id, score: score, count: count, sentence: sentence}) AS best
UNWIND range(1, size(best)) AS rank
WITH rank, best[rank - 1] AS hit
RETURN hit.document AS document, rank, hit.score AS score, hit.count AS count,
  hit.sentence.index AS sentence, hit.sentence.text AS text

// `search`: the $top documents among $among (null for all) by the sum of their terms' scores, each
// with its best sentence. $terms is as in terms/occurrences.cypher.
// A score is that of scores/twidf.cypher, or of scores/bm25.cypher with the b = 0.75 that is usual
// in retrieval. tf is the number of a term's occurrences, and tw their share of their words'
// strength. df is counted in the whole corpus.
// With the question's $vector, every document is scored: by that sum and by its cosine to the
// question, each standardised over the documents, and added.
// :param {corpus: 'demo', terms: [{words: [{lemma: 'kettle'}]}], among: null, method: 'bm25', vector: null, top: 10}
CALL () {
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
  RETURN document, tf, {idf: idf, occurrences: occurrences} AS term, null AS nearness, idf * CASE $method
    WHEN 'bm25' THEN 2.2 * tf / (1.2 * (1 - 0.75 + 0.75 * length) + tf)
    ELSE reduce(tw = 0.0, token IN [each IN occurrences | each.first] + [each IN occurrences | each.last] |
      tw + coalesce(head([(token)-[:FORM_OF]->(word) | word.strength / word.count / 2]), 0)
    ) / (1 - 0.75 + 0.75 * length)
  END AS weight
  UNION ALL
  WITH $vector AS question WHERE question IS NOT NULL
  MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document)-[:HAS_VECTOR]->(vector)
  WHERE $among IS NULL OR document.id IN $among
  RETURN document, 0 AS tf, null AS term, vector.similarity.cosine(question, vector.values) AS nearness,
    0.0 AS weight
}
WITH document, sum(weight) AS words, max(nearness) AS meaning, sum(tf) AS count, collect(term) AS terms
WITH collect({document: document, words: words, meaning: meaning, count: count, terms: terms}) AS hits,
  [avg(words), stDevP(words)] AS words, [avg(meaning), stDevP(meaning)] AS meaning
UNWIND hits AS hit
WITH hit, CASE WHEN $vector IS NULL THEN round(hit.words, 9) ELSE round(
  CASE WHEN words[1] > 1e-9 THEN (hit.words - words[0]) / words[1] ELSE 0.0 END
  + CASE WHEN meaning[1] > 1e-9 THEN (hit.meaning - meaning[0]) / meaning[1] ELSE 0.0 END, 5) END AS score
// LIMIT would charge each row that it keeps with the memory of every list in scope.
ORDER BY score DESC, hit.document.id
WITH collect({hit: hit, score: score})[..$top] AS best
UNWIND range(1, size(best)) AS rank
WITH rank, best[rank - 1].score AS score, best[rank - 1].hit AS hit
WITH rank, score, hit.document AS document, hit.count AS count, hit.terms AS terms

// The best sentence has the rarest terms, and then the most occurrences. With none, it is the first.
CALL (document, terms) {
  UNWIND range(0, size(terms) - 1) AS term
  UNWIND terms[term].occurrences AS occurrence
  WITH occurrence.sentence AS sentence, term, terms[term].idf AS idf, count(*) AS count
  WITH sentence, round(sum(idf), 9) AS rarity, sum(count) AS count
  RETURN sentence ORDER BY rarity DESC, count DESC, sentence.index LIMIT 1
  UNION ALL
  WITH document WHERE terms = []
  MATCH (document)-[:HAS_SENTENCE]->(sentence {index: 0})
  RETURN sentence
}
RETURN document.id AS document, rank, score, count, sentence.index AS sentence, sentence.text AS text
ORDER BY rank

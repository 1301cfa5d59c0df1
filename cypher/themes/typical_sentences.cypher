// The $top sentences most typical of each of $themes, from the documents that $sources gives for it.
// score = the sum over the theme's nodes in a sentence of sqrt(strength) / sqrt(its tokens + 20),
// and less beyond 50 tokens. Each document's best sentence comes before any second best.
// A theme maps lemmas to strengths. $phrases has, by document and sentence, the occurrences of phrases,
// whose tokens do not count as words.
// :param {corpus: 'demo', themes: [{kettle: 1.0, water: 0.5}], sources: [['kettle.txt']], phrases: {}, top: 3}
UNWIND range(1, size($themes)) AS theme
CALL (theme) {
  WITH $themes[theme - 1] AS strengths
  UNWIND $sources[theme - 1] AS id
  MATCH (document:Document {gowdb_key: $corpus + '/' + id})
  CALL (strengths, id, document) {
    MATCH (document)-[:HAS_WORD]->(word) WHERE strengths[word.lemma] IS NOT NULL
    MATCH (word)<-[:FORM_OF]-(token)<-[:HAS_TOKEN]-(sentence)
    WHERE none(phrase IN coalesce($phrases[id][toString(sentence.index)], [])
      WHERE phrase.first <= token.index <= phrase.last)
    RETURN sentence, word.lemma AS lemma
    UNION
    MATCH (document)-[:HAS_SENTENCE]->(sentence)
    UNWIND $phrases[id][toString(sentence.index)] AS phrase
    RETURN sentence, phrase.lemma AS lemma
  }
  WITH id, sentence, strengths[lemma] AS strength WHERE strength IS NOT NULL
  WITH id, sentence, sum(sqrt(strength)) AS weight
  WITH id, sentence, weight, COUNT { (sentence)-[:HAS_TOKEN]->() } AS tokens
  WITH id, sentence,
    round(weight / sqrt(tokens + 20) / CASE WHEN tokens > 50 THEN tokens / 50.0 ELSE 1 END, 9) AS score
  ORDER BY score DESC, sentence.index
  WITH id, collect({sentence: sentence, score: score})[..$top] AS best
  UNWIND range(0, size(best) - 1) AS turn
  WITH {document: id, sentence: best[turn].sentence, score: best[turn].score, turn: turn} AS row
  ORDER BY row.turn, row.score DESC, row.document
  // A sentence that several documents have is listed once.
  WITH row.sentence.text AS text, head(collect(row)) AS row
  ORDER BY row.turn, row.score DESC, row.document LIMIT $top
  RETURN collect(row) AS best
}
UNWIND range(1, size(best)) AS rank
WITH theme, rank, best[rank - 1] AS row
RETURN theme, rank, row.document AS document, row.sentence.index AS sentence, row.sentence.text AS text

// The $top sentences most typical of each of $themes, from the documents that $sources gives for it.
// score = the sum over the theme's words in a sentence of sqrt(strength) / sqrt(its tokens + 20),
// and less beyond 50 tokens. Each document's best sentence comes before any second best.
// :param {corpus: 'demo', themes: [[{lemma: 'kettle', strength: 1.0}, {lemma: 'water', strength: 0.5}]], sources: [['kettle.txt']], top: 3}
UNWIND range(1, size($themes)) AS theme
CALL (theme) {
  WITH $themes[theme - 1] AS members
  WITH members, [member IN members | member.lemma] AS lemmas
  UNWIND $sources[theme - 1] AS id
  MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word) WHERE word.lemma IN lemmas
  WITH id, word, head([member IN members WHERE member.lemma = word.lemma]).strength AS strength
  MATCH (word)<-[:FORM_OF]-()<-[:HAS_TOKEN]-(sentence)
  WITH DISTINCT id, sentence, word, strength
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

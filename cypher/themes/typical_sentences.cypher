// The $top sentences most typical of each theme, from the documents that $sources gives for it.
// A theme is a list of [lemma, strength]. A sentence scores the sum of sqrt(strength) over the
// theme's words in it, over sqrt(its tokens + 20). Each document's best comes before any second.
// :param {corpus: 'demo', themes: [[['kettle', 1.0], ['water', 0.5]]], sources: [['kettle.txt']], top: 3}
UNWIND range(1, size($themes)) AS theme
CALL (theme) {
  WITH $themes[theme - 1] AS members
  WITH members, [member IN members | member[0]] AS lemmas
  UNWIND $sources[theme - 1] AS id
  MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word) WHERE word.lemma IN lemmas
  WITH id, word, [member IN members WHERE member[0] = word.lemma][0][1] AS strength
  MATCH (word)<-[:FORM_OF]-()<-[:HAS_TOKEN]-(sentence)
  WITH DISTINCT id, sentence, word, strength
  WITH id, sentence, sum(sqrt(strength)) AS held
  WITH id, sentence, COUNT { (sentence)-[:HAS_TOKEN]->() } AS tokens, held
  WITH id, sentence, round(held / sqrt(tokens + 20) / CASE WHEN tokens > 50 THEN tokens / 50.0 ELSE 1 END, 9) AS score
  ORDER BY score DESC, sentence.index
  WITH id, collect([sentence, score])[..$top] AS best
  UNWIND range(0, size(best) - 1) AS place
  WITH id, place, best[place][0] AS sentence, best[place][1] AS score ORDER BY place, score DESC, id
  WITH sentence.text AS text, collect([place, -score, id, sentence.index])[0] AS first
  ORDER BY first LIMIT $top
  RETURN collect([first[2], first[3], text]) AS best
}
UNWIND range(1, size(best)) AS rank
RETURN theme, rank, best[rank - 1][0] AS document, best[rank - 1][1] AS sentence,
  best[rank - 1][2] AS text

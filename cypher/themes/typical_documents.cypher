// The $top documents most typical of each theme. A theme is a list of [lemma, strength].
// score = the sum over its words of sqrt(strength x count), over sqrt(the document's length + the
// mean length). share is the part of the document's tokens that are words of the theme.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt'], themes: [[['kettle', 1.0], ['water', 0.5]]], mean_length: 60.0, top: 3}
UNWIND range(1, size($themes)) AS theme
CALL (theme) {
  UNWIND $themes[theme - 1] AS member
  MATCH (:Lemma {gowdb_key: $corpus + '/' + member[0]})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WITH document, sum(sqrt(member[1] * word.count)) AS held, sum(word.count) AS count
  WHERE document.id IN $documents
  WITH document.id AS id, toFloat(count) / document.tokens AS share,
    round(held / sqrt(document.tokens + $mean_length), 9) AS score
  ORDER BY score DESC, id LIMIT $top
  RETURN collect([id, share, score]) AS best
}
UNWIND range(1, size(best)) AS rank
RETURN theme, rank, best[rank - 1][0] AS document, best[rank - 1][1] AS share,
  best[rank - 1][2] AS score

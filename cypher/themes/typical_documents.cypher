// The $top documents most typical of each of $themes, which are lists of words and count from 1.
// score = the sum over a theme's words of sqrt(strength x count) / sqrt(the document's length + the
// mean length). share is the proportion of the document's tokens that are words of the theme.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt'], themes: [[{lemma: 'kettle', strength: 1.0}, {lemma: 'water', strength: 0.5}]], mean_length: 60.0, top: 3}
UNWIND range(1, size($themes)) AS theme
CALL (theme) {
  UNWIND $themes[theme - 1] AS member
  MATCH (:Lemma {gowdb_key: $corpus + '/' + member.lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WITH document, sum(sqrt(member.strength * word.count)) AS weight, sum(word.count) AS count
  WHERE document.id IN $documents
  WITH document.id AS id, toFloat(count) / document.tokens AS share,
    round(weight / sqrt(document.tokens + $mean_length), 9) AS score
  ORDER BY score DESC, id LIMIT $top
  RETURN collect({document: id, share: share, score: score}) AS best
}
UNWIND range(1, size(best)) AS rank
WITH theme, rank, best[rank - 1] AS row
RETURN theme, rank, row.document AS document, row.share AS share, row.score AS score

// Keep the $top best terms of each document. Scores are rounded, and ties go by lemma.
WITH document, collect([term, round(score, 9)]) AS scored ORDER BY document.id
CALL (scored) {
  UNWIND scored AS pair
  WITH pair ORDER BY pair[1] DESC, pair[0].lemma LIMIT $top
  RETURN collect(pair) AS best
}
UNWIND range(1, size(best)) AS rank
WITH document, rank, best[rank - 1][0] AS term, best[rank - 1][1] AS score
RETURN document.id AS document, rank, term.text AS text, score, term.count AS count,
  term.lemma AS lemma

// `keywords` and `keyphrases`: the $top best terms of each document. Ties go by lemma.
// $score is a file of scores/. $candidates is steps/as_scored, or steps/phrases_by_words to rank
// phrases by a score of words. The server holds the scores of one of $batches at a time.
// No term is listed that is or contains one of $excluded.words or $excluded.phrases, which have a
// space at each end; nor, unless $pos is null, a word whose usual part of speech is not among those.
// Its keys are in brackets, as Neo4j after 5.26 rejects a dot there following an aggregation.
// :param {corpus: 'demo', batches: [['kettle.txt']], score: 'scores/twidf', candidates: 'steps/as_scored', kinds: ['PROXIMITY'], weight: 'weight', excluded: null, pos: null, top: 10}
UNWIND $batches AS batch
CALL (batch) {
  CALL (batch) { INCLUDE $score WITH batch AS $documents }
  WITH document, collect({term: term, score: score}) AS scored
  RETURN document, scored ORDER BY document.id
}
CALL (document, scored) {
  CALL (document, scored) { INCLUDE $candidates }
  WITH term, term.lemma AS lemma, round(score, 9) AS score
  WHERE ($pos IS NULL OR term.pos IN $pos) AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
  WITH term, score ORDER BY score DESC, lemma
  // LIMIT would charge each row that it keeps with the memory of every list in scope.
  RETURN collect({term: term, score: score})[..$top] AS best
}
UNWIND range(1, size(best)) AS rank
WITH document, rank, best[rank - 1].term AS term, best[rank - 1].score AS score
RETURN document.id AS document, rank, term.text AS text, score, term.count AS count,
  term.lemma AS lemma

// `keywords` and `keyphrases` with --by or --overall: the $top best terms of each of $groups.
// Each document's scores are scaled to sum to 1, and a term's score is their mean over the group.
// Verbs and adjectives count half, since they tell how a group speaks more than what about.
// So that one document cannot decide a group's list, a term's greatest contribution is divided by
// the group's size once more; `discount` is what that takes away.
// $score, $candidates and $excluded are as in keywords.cypher. `tagged` counts a word's occurrences
// in the documents where it usually has one of $pos, which must be over $least_tagged of them all.
// :param {corpus: 'demo', groups: [{number: 0, size: 2, batches: [['kettle.txt', 'toaster.txt']]}], score: 'scores/twidf', candidates: 'steps/as_scored', kinds: ['PROXIMITY'], weight: 'weight', excluded: null, pos: null, least_tagged: 0.5, top: 10}
UNWIND $groups AS group
WITH group.number AS number, group.size AS size, group.batches AS batches
CALL (size, batches) {
  UNWIND batches AS batch
  CALL (batch) {
    CALL (batch) { INCLUDE $score WITH batch AS $documents }
    RETURN document, collect({term: term, score: score}) AS scored
  }
  CALL (document, scored) {
    CALL (document, scored) { INCLUDE $candidates }
    RETURN collect(term) AS terms, collect(coalesce(score, 0.0)) AS scores, sum(score) AS total
  }
  UNWIND range(0, size(terms) - 1) AS i
  WITH terms[i] AS term, CASE WHEN total > 0 THEN scores[i] / total / size ELSE 0.0 END AS share
  WITH term, CASE WHEN term.pos IN ['VERB', 'ADJ'] THEN share / 2 ELSE share END AS share
  WITH term.lemma AS lemma, sum(share) AS mean, max(share) AS greatest, sum(term.count) AS count,
    count(*) AS documents, sum(CASE WHEN $pos IS NULL OR term.pos IN $pos THEN term.count END) AS tagged
  WHERE tagged > $least_tagged * count AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
  WITH lemma, mean, greatest * (1 - 1.0 / size) AS discount, count, documents, tagged
  WITH lemma, round(mean - discount, 12) AS score, discount, count, documents, tagged
  ORDER BY score DESC, lemma
  // LIMIT would charge each row that it keeps with the memory of every list in scope.
  RETURN collect({lemma: lemma, score: score, discount: discount, count: count, documents: documents,
    tagged: tagged})[..$top] AS best
}
UNWIND range(1, size(best)) AS rank
WITH number, rank, best[rank - 1] AS term
RETURN number AS group, rank, term.score AS score, term.count AS count, term.documents AS documents,
  term.lemma AS lemma, term.discount AS discount, term.tagged AS tagged

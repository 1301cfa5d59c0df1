// `collocates`: the $top words that the graphs in $kinds join to a term, by $measure.
// $terms is as in terms/occurrences.cypher. A word of the graphs can be given as $graph_lemmas
// instead: its stored edges count the same pairs, and are much quicker to read.
// MI is highest for the rarest words. So if any word has the `count` and `documents` that $attested
// asks for, only such words are listed.
// $excluded is as in keywords.cypher.
// :param {corpus: 'demo', documents: null, terms: [], graph_lemmas: ['kettle'], own_lemmas: ['kettle'], kinds: ['PROXIMITY'], rules: {window: 4, every_token: false, across_sentences: true, reach: 50}, occurrences: 4, tokens: 1500, min_count: 1, attested: {count: 0, documents: 0}, measure: 'log_dice', excluded: null, top: 10}
CALL () {
  CALL () { INCLUDE terms/occurrences }
  WITH document, collect({sentence: sentence, first: first, last: last}) AS occurrences
  CALL (document, occurrences) { INCLUDE steps/neighbours }
  RETURN lemma, count(*) AS count, count(DISTINCT document) AS documents

  UNION ALL

  UNWIND $graph_lemmas AS own
  MATCH (:Lemma {gowdb_key: $corpus + '/' + own})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WHERE $documents IS NULL OR document.id IN $documents
  MATCH (word)-[edge:$any($kinds)]-(other)
  RETURN other.lemma AS lemma, sum(edge.count) AS count, count(DISTINCT document) AS documents
}
WITH lemma, count, documents WHERE count >= $min_count AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
CALL (lemma, count) { INCLUDE steps/association WITH count AS $pairs }
WITH {lemma: lemma, count: count, documents: documents, frequency: frequency, log_dice: log_dice, mi: mi} AS word
ORDER BY word[$measure] DESC, word.count DESC, word.lemma
WITH collect(word) AS words
WITH words,
  [word IN words WHERE word.count >= $attested.count AND word.documents >= $attested.documents] AS attested
UNWIND CASE attested WHEN [] THEN words ELSE attested END[..$top] AS word
RETURN word.count AS count, word.log_dice AS log_dice, word.mi AS mi, word.frequency AS frequency,
  word.documents AS documents, word.lemma AS lemma

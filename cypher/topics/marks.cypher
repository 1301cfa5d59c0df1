// The $top words and phrases that best mark each of $topics off from the others. $topics has the
// ids of each one's documents, and a topic is given by its place there.
// Where a of a topic's n documents have a term, and b of the other m:
//   score = a / (a + b + 1) x sqrt(a / n - b / m), and 1.5 times that for a phrase, or for a word
//           1 - 0.4 x the share of those documents in which it is no noun or name
// So a term must be both rare elsewhere and common here. Handles and links mark nothing.
// $excluded is as in commands/keywords.cypher.
// :param {corpus: 'demo', topics: [['kettle.txt', 'steam-iron.txt'], ['jeans.txt', 'tent.txt']], excluded: null, top: 10}
WITH [ids IN $topics | size(ids)] AS sizes
UNWIND range(0, size(sizes) - 1) AS topic
CALL (topic) {
  UNWIND $topics[topic] AS id
  MATCH (document:Document {gowdb_key: $corpus + '/' + id})
  CALL (document) {
    MATCH (document)-[:HAS_WORD]->(word)
    RETURN word.lemma AS lemma, CASE WHEN word.pos IN ['NOUN', 'PROPN'] THEN 1.0 ELSE 0.6 END AS kind
    UNION ALL
    MATCH (document)-[:HAS_PHRASE]->(phrase) WHERE size(phrase.words) > 1
    RETURN phrase.lemma AS lemma, 1.5 AS kind
  }
  RETURN lemma, count(*) AS a, avg(kind) AS kind
}
WITH lemma, sum(a) AS total,
  collect(CASE WHEN a > 1 OR sizes[topic] < 4 THEN {topic: topic, a: a, n: sizes[topic], kind: kind} END) AS uses
WHERE uses <> [] AND NOT lemma CONTAINS '@' AND NOT lemma CONTAINS '://'
  AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded.words)
    AND none(phrase IN $excluded.phrases WHERE ' ' + lemma + ' ' CONTAINS phrase))
WITH collect({lemma: lemma, total: total, uses: uses}) AS terms,
  reduce(sum = 0, ids IN $topics | sum + size(ids)) AS documents
UNWIND terms AS term
UNWIND term.uses AS use
WITH term.lemma AS lemma, use, term.total AS total,
  1.0 * use.a / use.n - CASE WHEN documents > use.n THEN 1.0 * (term.total - use.a) / (documents - use.n) ELSE 0 END AS excess
WHERE excess > 0
WITH use.topic AS topic, lemma, use.a AS a, round(use.kind * use.a / (total + 1) * sqrt(excess), 9) AS score
ORDER BY score DESC, lemma
WITH topic, collect({lemma: lemma, documents: a, score: score})[..$top] AS best ORDER BY topic
UNWIND best AS mark
RETURN topic, mark.lemma AS lemma, mark.documents AS documents, mark.score AS score

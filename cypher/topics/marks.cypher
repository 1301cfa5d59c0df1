// The $top words and phrases that best mark each of $topics off from the others. $topics has the
// ids of each one's documents, and a topic is given by its place there.
// A document has a term fully if it uses it once in 300 tokens, and else by the root of that share.
// Where a of a topic's n documents have a term, and b of the other m:
//   score = kind x (a / n - b / m) x sqrt(a / (a + b + 1))
// So a term must be both common here and rare elsewhere. kind is 2 for a phrase, 1 for a noun or a
// name, and 0.6 for another word. Handles and links mark nothing.
// $excluded is as in commands/keywords.cypher.
// :param {corpus: 'demo', topics: [['kettle.txt', 'steam-iron.txt'], ['jeans.txt', 'tent.txt']], excluded: null, top: 10}
UNWIND range(0, size($topics) - 1) AS topic
CALL (topic) {
  UNWIND $topics[topic] AS id
  MATCH (document:Document {gowdb_key: $corpus + '/' + id})
  CALL (document) {
    MATCH (document)-[:HAS_WORD]->(word)
    RETURN word AS term, CASE WHEN word.pos IN ['NOUN', 'PROPN'] THEN 1.0 ELSE 0.6 END AS kind
    UNION ALL
    MATCH (document)-[:HAS_PHRASE]->(phrase) WHERE size(phrase.words) > 1
    RETURN phrase AS term, 2.0 AS kind
  }
  WITH term.lemma AS lemma, kind, 300.0 * term.count / document.tokens AS extent
  RETURN lemma, count(*) AS documents, avg(kind) AS kind, sum(CASE WHEN extent < 1 THEN sqrt(extent) ELSE 1.0 END) AS a
}
WITH lemma, sum(a) AS total, collect(CASE WHEN documents > 1 OR size($topics[topic]) < 4
  THEN {topic: topic, a: a, n: size($topics[topic]), kind: kind} END) AS uses
WHERE uses <> [] AND NOT lemma CONTAINS '@' AND NOT lemma CONTAINS '://'
  AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
WITH collect({lemma: lemma, total: total, uses: uses}) AS terms,
  reduce(sum = 0, ids IN $topics | sum + size(ids)) AS documents
UNWIND terms AS term
UNWIND term.uses AS use
WITH term.lemma AS lemma, use, term.total AS total,
  use.a / use.n - CASE WHEN documents > use.n THEN (term.total - use.a) / (documents - use.n) ELSE 0 END AS excess
WITH use.topic AS topic, lemma, round(use.a, 9) AS a,
  round(use.kind * excess * sqrt(use.a / (total + 1)), 9) AS score
WHERE score > 0
WITH topic, lemma, a, score ORDER BY score DESC, lemma
WITH topic, collect({lemma: lemma, documents: a, score: score})[..$top] AS best ORDER BY topic
UNWIND best AS mark
RETURN topic, mark.lemma AS lemma, mark.documents AS documents, mark.score AS score

// The $words words that say most about which document they are in, and so can make themes.
// With c a word's count in a document, and e what an even spread over all $tokens would give there:
//   I = (the sum over documents of c ln(c / e)) x (1 - (greatest c - 1) / count) x (1 - verbal / 2)
//   information = I^2 / count
// where verbal is the proportion of its occurrences that are verbs. A subject comes in bursts, while
// a habit of style is spread thin. Words of only one document come last.
// $excluded is as in commands/keywords.cypher.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt', 'steam-iron.txt'], tokens: 200, excluded: null, words: 20}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH document, toFloat(document.tokens) AS length
MATCH (document)-[:HAS_WORD]->(word)
WITH word.lemma AS lemma, word.count AS c, length, word.pos = 'VERB' AS verb
WITH lemma, sum(c) AS count, count(*) AS documents, sum(c * log(c / length)) AS spread,
  max(c) AS most, sum(CASE WHEN verb THEN c ELSE 0 END) AS verbal
WHERE ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded.words)
    AND none(phrase IN $excluded.phrases WHERE ' ' + lemma + ' ' CONTAINS phrase))
WITH lemma, count, documents, (spread - count * log(toFloat(count) / $tokens))
  * (1 - (most - 1.0) / count) * (1 - 0.5 * verbal / count) AS i
WITH lemma, count, documents, round(i * i / count, 6) AS information
ORDER BY documents > 1 DESC, information DESC, count DESC, lemma LIMIT $words
RETURN lemma, count, documents, information ORDER BY lemma

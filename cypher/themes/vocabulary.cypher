// The $words words and phrases that say most about which document they are in, and so can make themes.
// With c the stored count in a document, and e what an even spread over all $tokens would give there:
//   I = (the sum over documents of c ln(c / e)) x (1 - (greatest c - 1) / count) x (1 - verbal / 2)
//   information = I^2 / count, and for a phrase that times its number of words
// where verbal is the proportion of its occurrences that are verbs. A subject comes in bursts, while
// a habit of style is spread thin. Those of only one document come last.
// A phrase must be established: it occurs 3 times and sqrt($tokens) / 60 times, in 2 documents if there are
// several, and is a tenth of the uses of its first or its last word.
// One that holds a phrase of the thesaurus is left to that.
// nominal is the proportion that are nouns, names or phrases. $excluded is as in commands/keywords.cypher.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt', 'steam-iron.txt'], tokens: 200, excluded: null, words: 20}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH document, toFloat(document.tokens) AS length
CALL (document) {
  MATCH (document)-[:HAS_WORD]->(word)
  RETURN word.lemma AS lemma, word.count AS c, word.pos AS pos, null AS of_thesaurus
  UNION ALL
  MATCH (document)-[:HAS_PHRASE]->(phrase)
  WITH phrase, phrase.lemma AS lemma WHERE lemma CONTAINS ' '
  RETURN lemma, phrase.count AS c, null AS pos, phrase.length AS of_thesaurus
}
WITH lemma, pos IS NULL AS is_phrase, sum(c) AS count, count(*) AS documents,
  sum(c * log(c / length)) AS spread, max(c) AS most,
  sum(CASE pos WHEN 'VERB' THEN c ELSE 0 END) AS verbal,
  sum(CASE WHEN pos IS NULL OR pos IN ['NOUN', 'PROPN'] THEN c ELSE 0 END) AS nominal,
  count(of_thesaurus) AS of_thesaurus
WHERE (NOT is_phrase OR count >= 3 AND count >= sqrt($tokens) / 60
    AND (documents > 1 OR size($documents) = 1) AND of_thesaurus = 0)
  AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
WITH lemma, is_phrase, count, documents, nominal, (spread - count * log(toFloat(count) / $tokens))
  * (1 - (most - 1.0) / count) * (1 - 0.5 * verbal / count) AS i
WITH lemma, is_phrase, count, documents, nominal,
  round(i * i / count * CASE WHEN is_phrase THEN size(split(lemma, ' ')) ELSE 1 END, 6) AS information
ORDER BY documents > 1 DESC, information DESC, count DESC, lemma
// The rows are tested in that order, and only until there are enough.
CALL (lemma, is_phrase, count) {
  WITH * WHERE NOT is_phrase
  RETURN true AS is_established
  UNION
  WITH * WHERE is_phrase
  OPTIONAL MATCH (namesake:Lemma {gowdb_key: $corpus + '/' + lemma})
  WITH * WHERE namesake IS NULL
  UNWIND [0, -1] AS place
  MATCH (:Lemma {gowdb_key: $corpus + '/' + split(lemma, ' ')[place]})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(holder)
  WHERE holder.id IN $documents
  WITH place, count, sum(word.count) AS uses WHERE 10 * count >= uses
  RETURN true AS is_established
}
WITH * LIMIT $words
RETURN lemma, is_phrase, count, documents, information, toFloat(nominal) / count AS nominal ORDER BY lemma

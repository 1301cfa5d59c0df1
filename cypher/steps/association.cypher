// How strongly a word goes with a term that has $occurrences in the $tokens of $documents (null for
// all). With fxy pairs, fx occurrences of the term, fy of the word and N tokens:
//   logDice = 14 + log2(2 fxy / (fx + fy)), and MI = log2(fxy N / (fx fy))
// Takes: the word's lemma; $pairs. Gives: frequency (fy); log_dice and mi, null with no pairs.
MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)
WHERE $documents IS NULL OR head([(word)<-[:HAS_WORD]-(document) | document.id]) IN $documents
WITH sum(word.count) AS total
WITH nullIf(total, 0) AS frequency, nullIf($pairs, 0) AS fxy
RETURN frequency,
  round(14 + log(2.0 * fxy / ($occurrences + frequency)) / log(2), 9) AS log_dice,
  round(log(1.0 * fxy * $tokens / nullIf($occurrences, 0) / frequency) / log(2), 9) AS mi

// Where the occurrences of $terms lie, in each document that has any. $terms is as in occurrences.cypher.
// Occurrence i is of the term terms[i], and begins at the token indexes[i] of the sentence sentences[i].
// `lengths` has the tokens of each sentence in order, with punctuation, as a token's index has.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}]}
CALL () { INCLUDE terms/occurrences }
WITH document, collect(term) AS terms, collect(sentence.index) AS sentences,
  collect(first.index) AS indexes
RETURN document.id AS document, terms, sentences, indexes, COLLECT {
  MATCH (document)-[:HAS_SENTENCE]->(each)
  WITH each ORDER BY each.index
  RETURN COUNT { (each)-[:HAS_TOKEN]->() }
} AS lengths

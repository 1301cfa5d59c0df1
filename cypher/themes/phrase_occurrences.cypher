// Every run of tokens that has the lemmas of one of $phrases, and begins and ends with a kept word.
// STARTS would not do: a document that has a phrase only inside longer ones has no Phrase for it.
// `first` is the index of the run's first token. $documents is null for all.
// :param {corpus: 'demo', documents: null, phrases: ['citric acid', 'heating element']}
UNWIND $phrases AS phrase
CALL (phrase) {
  WITH split(phrase, ' ') AS lemmas
  UNWIND [0, size(lemmas) - 1] AS offset
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemmas[offset]})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WITH lemmas, document, collect({word: word, offset: offset}) AS ends
  WHERE size(ends) = 2 AND ($documents IS NULL OR document.id IN $documents)
  UNWIND ends AS end
  WITH lemmas, document, end.word AS word, end.offset AS offset
  MATCH (word)<-[tie:FORM_OF]-(token)<-[:HAS_TOKEN]-(sentence) WHERE tie.before IS NULL
  WITH lemmas, document, sentence, token.index - offset AS first, count(*) AS found WHERE found = 2
  WITH * WHERE size(lemmas) = 2 OR size(lemmas) - 2 = size([(sentence)-[:HAS_TOKEN]->(inner)
    WHERE first < inner.index < first + size(lemmas) - 1 AND lemmas[inner.index - first] = coalesce(
      head([(inner)-[:FORM_OF]->(word) | word.lemma]), replace(toLower(inner.lemma), '’', "'")) | inner])
  RETURN collect(document.id) AS document, collect(sentence.index) AS sentence, collect(first) AS first
}
RETURN phrase AS lemma, document, sentence, first

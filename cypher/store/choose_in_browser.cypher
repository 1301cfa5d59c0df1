// What the last page of Browser's guide runs. Anything that is not in the corpus is passed over.
WITH ['FIRST ID', 'SECOND ID'] AS ids, null AS sentence, 'LEMMA' AS word
MATCH (c:Corpus {gowdb_key: $corpus})
WITH c, sentence, [id IN ids WHERE EXISTS { (:Document {gowdb_key: c.name + '/' + id}) }] AS documents,
  CASE WHEN EXISTS { (:Lemma {gowdb_key: c.name + '/' + word}) } THEN word END AS lemma
SET c.gowdb_browsed_documents = CASE documents WHEN [] THEN c.gowdb_browsed_documents ELSE documents END,
  c.gowdb_browsed_sentence = coalesce(sentence, c.gowdb_browsed_sentence),
  c.gowdb_browsed_word = coalesce(lemma, c.gowdb_browsed_word)
RETURN CASE WHEN documents = [] AND sentence IS NULL AND lemma IS NULL
  THEN 'Nothing changed. Click the text of the query, and fill in an id or a lemma.'
  ELSE 'The guide now uses these.' END AS result, documents, sentence, lemma

// The default keyphrase score: the product of the factors listed, each worked out from one input.
// IDF = ln(0.25 + N / df), where df of the corpus's N documents have the phrase whole.
// The other inputs are stored on the Phrase. The constants were fitted on labelled keyphrases.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH toFloat(corpus.documents) AS n
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_PHRASE]->(phrase)-[:INSTANCE_OF]->(term)
WITH n, document, phrase, COUNT { (term)<-[:INSTANCE_OF]-() } AS df, properties(phrase) AS p
WITH n, document, phrase, df, p, size(split(p.lemma, ' ')) AS length
// Only a phrase that holds a phrase of the thesaurus has `length`, in which that is one word.
WITH n, document, phrase, df, p, size(p.words) < coalesce(p.length, length) AS joined,
  (size(p.lemma) + 1.0) / length - 1 AS word_length,
  toFloat(p.constituents) / p.whole AS constituent, toFloat(p.before_of) / p.whole AS before_of
WITH document, phrase, [
  {name: 'uses as a whole phrase', value: p.whole, factor: p.whole ^ 0.59},
  {name: 'first position', value: p.first, factor: (1 + CASE WHEN p.first < 300 THEN p.first ELSE 300 END / 100.0) ^ -1.16},
  {name: 'spread', value: p.spread, factor: (1 + p.spread / 100.0) ^ 0.72},
  {name: 'documents', value: df, factor: log(0.25 + n / df)},
  {name: 'word length', value: word_length, factor: CASE WHEN word_length < 12 THEN word_length / 12 ELSE 1.0 END ^ 1.04},
  {name: 'share as a constituent', value: constituent, factor: 1.56 ^ constituent},
  {name: 'share before "of"', value: before_of, factor: 0.61 ^ before_of}
]
+ CASE WHEN p.longer IS NULL THEN [] ELSE [{name: 'lone word; share of longer phrases', value: p.longer, factor: 0.04 ^ p.longer}] END
+ CASE WHEN joined THEN [{name: 'joined by "of"', value: true, factor: 0.81}] ELSE [] END
+ CASE WHEN p.abbreviated THEN [{name: 'abbreviated', value: true, factor: 1.77}] ELSE [] END
+ CASE WHEN p.general THEN [{name: 'opens with a general adjective', value: true, factor: 0.3}] ELSE [] END
+ CASE WHEN p.overlaps THEN [{name: 'overlaps a stronger phrase', value: true, factor: 0.6}] ELSE [] END
+ CASE WHEN p.similarity IS NULL THEN [] ELSE [{name: 'similarity', value: p.similarity, factor: 20.5 ^ p.similarity}] END AS factors
RETURN document, phrase AS term, reduce(score = 1.0, each IN factors | score * each.factor) AS score, factors

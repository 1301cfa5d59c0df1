// The default keyphrase score: the product of the factors in `parts`, each [name, input, factor].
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
WITH n, document, phrase, df, p, size(p.words) < length AS joined,
  (size(p.lemma) + 1.0) / length - 1 AS word_length,
  toFloat(p.constituents) / p.whole AS constituent, toFloat(p.before_of) / p.whole AS before_of
WITH document, phrase, [
  ['uses as a whole phrase', p.whole, p.whole ^ 0.59],
  ['first position', p.first, (1 + CASE WHEN p.first < 300 THEN p.first ELSE 300 END / 100.0) ^ -1.16],
  ['spread', p.spread, (1 + p.spread / 100.0) ^ 0.72],
  ['documents', df, log(0.25 + n / df)],
  ['word length', word_length, CASE WHEN word_length < 12 THEN word_length / 12 ELSE 1.0 END ^ 1.04],
  ['share as a constituent', constituent, 1.56 ^ constituent],
  ['share before "of"', before_of, 0.61 ^ before_of]
]
+ CASE WHEN p.longer IS NULL THEN [] ELSE [['lone word; share of longer phrases', p.longer, 0.04 ^ p.longer]] END
+ CASE WHEN joined THEN [['joined by "of"', true, 0.81]] ELSE [] END
+ CASE WHEN p.abbreviated THEN [['abbreviated', true, 1.77]] ELSE [] END
+ CASE WHEN p.general THEN [['opens with a general adjective', true, 0.3]] ELSE [] END
+ CASE WHEN p.overlaps THEN [['overlaps a stronger phrase', true, 0.6]] ELSE [] END
+ CASE WHEN p.similarity IS NULL THEN [] ELSE [['similarity', p.similarity, 20.5 ^ p.similarity]] END AS parts
RETURN document, phrase AS term, reduce(score = 1.0, part IN parts | score * part[2]) AS score, parts

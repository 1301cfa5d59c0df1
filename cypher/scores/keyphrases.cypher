// The default keyphrase score: the product of the factors in `parts`.
// Each part is [name, input, factor]. The constants come from benchmarks/fit_ranker.py.
// IDF = ln(1 + N / df), where df of the corpus's N documents have the phrase whole.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH toFloat(corpus.documents) AS n
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_PHRASE]->(phrase)-[:INSTANCE_OF]->(term)
WITH document, phrase, log(1 + n / COUNT { (term)<-[:INSTANCE_OF]-() }) AS idf,
  toFloat(phrase.whole) AS whole, size(split(phrase.lemma, ' ')) AS words
WITH document, phrase, idf, whole, words, (size(phrase.lemma) + 1.0) / words - 1 AS word_length,
  phrase.constituents / whole AS constituent, phrase.before_of / whole AS before_of
WITH document, phrase, [
  ['uses as a whole phrase', phrase.whole, whole ^ 0.57],
  ['first position', phrase.first, (1 + CASE WHEN phrase.first < 600 THEN phrase.first ELSE 600 END / 100.0) ^ -0.9],
  ['spread', phrase.spread, (1 + phrase.spread / 100.0) ^ 0.65],
  ['IDF', idf, idf ^ 0.76],
  ['lone word', phrase.longer, 0.08 ^ coalesce(phrase.longer, 0)],
  ['word length', word_length, CASE WHEN word_length < 12 THEN word_length / 12 ELSE 1.0 END ^ 1.0],
  ['share as a constituent', constituent, 1.7 ^ constituent],
  ['share before "of"', before_of, 0.6 ^ before_of],
  ['abbreviated', coalesce(phrase.abbreviated, false), CASE WHEN phrase.abbreviated THEN 1.9 ELSE 1.0 END],
  ['overlaps a stronger phrase', coalesce(phrase.overlaps, false), CASE WHEN phrase.overlaps THEN 0.6 ELSE 1.0 END]
] AS parts
RETURN document, phrase AS term, reduce(score = 1.0, part IN parts | score * part[2]) AS score, parts

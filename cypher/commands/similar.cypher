// `similar`: the $top documents most like the first of $documents, among $among (null for all).
// Each of its words weighs count x IDF. Its profile is the $profile heaviest words that another
// document has too. Another document matches a word to the extent min(1, its rate / this one's rate).
//   words = the weight matched / the weight of the profile and of the words that no other document has
//   edges = the weight of the edges within the profile that the other document has too / that of all
//           of them, where an edge weighs ln(1 + its weight) x the weights of both its words
//   score = 0.75 words + 0.25 edges, or words alone if the profile has no edges
// Only the $candidates documents that best match the profile's rarest words are scored. Those words
// are as many as occur in $postings documents between them, and at least one.
// If $semantic, the candidates are those whose vectors are nearest, and the score is the cosine.
// :param {corpus: 'demo', documents: ['kettle.txt'], among: null, kinds: ['PROXIMITY'], semantic: false, profile: 100, postings: 30000, candidates: 30, top: 10}
MATCH (corpus:Corpus {gowdb_key: $corpus})
MATCH (this:Document {gowdb_key: $corpus + '/' + $documents[0]})
CALL (corpus, this) {
  MATCH (this)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
  WITH word, lemma, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
  WITH word, lemma, df, log((corpus.documents + 1.0) / df) AS idf
  WITH word, lemma, df, word.count * idf AS weight ORDER BY weight DESC, word.lemma
  RETURN sum(CASE df WHEN 1 THEN weight END) AS unique_weight, collect(CASE WHEN df > 1 THEN
    {word: word, lemma: lemma, df: df, weight: weight, rate: toFloat(word.count) / this.tokens}
  END)[..$profile] AS profile
}

// The profile's rare words and the rest, and its edges.
CALL (profile) {
  UNWIND profile AS entry
  WITH entry ORDER BY entry.df, entry.lemma.text
  WITH collect(entry) AS entries, sum(entry.weight) AS profile_weight
  WITH entries, profile_weight, size([i IN range(0, size(entries) - 1)
    WHERE NOT $semantic AND (i = 0 OR reduce(sum = 0, entry IN entries[..i + 1] | sum + entry.df) <= $postings)]) AS cut
  RETURN entries[..cut] AS rare, entries[cut..] AS common, profile_weight
}
CALL (profile) {
  WITH [entry IN profile | entry.word] AS words
  UNWIND profile AS entry
  WITH words, entry.word AS word, entry.weight AS word_weight
  MATCH (word)-[edge:$any($kinds)]->(other) WHERE other IN words
  WITH word, word_weight, other, sum(edge.weight) AS w
  WITH word, other, log(1 + w) * word_weight * head([entry IN profile WHERE entry.word = other]).weight AS weight
  ORDER BY round(weight, 9) DESC, word.lemma, other.lemma
  RETURN sum(weight) AS edge_weight,
    collect({key: word.lemma + ' ' + other.lemma, word: word, other: other, weight: weight}) AS edges
}

// The candidates, each with its matches among the rare words.
CALL (this, rare) {
  UNWIND rare AS entry
  WITH entry, entry.lemma AS lemma
  MATCH (lemma)<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WHERE document <> this AND ($among IS NULL OR document.id IN $among)
  WITH document, word, entry, word.count / entry.rate / document.tokens AS extent
  WITH document, word, entry, entry.weight * CASE WHEN extent < 1 THEN extent ELSE 1 END AS weight
  WITH document, collect({theirs: word, ours: entry.word, weight: weight}) AS matches, sum(weight) AS total
  // LIMIT would charge each row that it keeps with the memory of every list in scope.
  ORDER BY round(total, 9) DESC, document.id
  WITH collect({document: document, matches: matches})[..$candidates] AS best
  UNWIND best AS candidate
  RETURN candidate.document AS document, candidate.matches AS rare_matches, null AS cosine
  UNION ALL
  WITH this WHERE $semantic
  MATCH (this)-[:HAS_VECTOR]->(vector)
  WITH this, vector.values AS ours
  MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document)-[:HAS_VECTOR]->(vector)
  WHERE document <> this AND ($among IS NULL OR document.id IN $among)
  // Neo4j maps a cosine to the range from 0 to 1.
  WITH document, round(2 * vector.similarity.cosine(ours, vector.values) - 1, 5) AS cosine
  RETURN document, [] AS rare_matches, cosine ORDER BY cosine DESC, document.id LIMIT $top
}

// Each candidate's matches among all the profile's words, and among its edges.
CALL (document, rare_matches, common) {
  CALL (document, rare_matches, common) {
    UNWIND rare_matches AS match RETURN match
    UNION ALL
    WITH [entry IN common | entry.lemma.text] AS lemmas WHERE lemmas <> []
    MATCH (document)-[:HAS_WORD]->(word) WHERE word.lemma IN lemmas
    WITH word, head([entry IN common WHERE entry.lemma.text = word.lemma]) AS entry
    WITH word, entry, word.count / entry.rate / document.tokens AS extent
    RETURN {theirs: word, ours: entry.word, weight: entry.weight * CASE WHEN extent < 1 THEN extent ELSE 1 END} AS match
  }
  WITH match ORDER BY round(match.weight, 9) DESC, match.ours.lemma
  RETURN sum(match.weight) AS matched_weight, collect(match.theirs) AS their_words,
    collect(match.ours.text)[..6] AS best_words
}
CALL (their_words, edges) {
  UNWIND their_words AS word
  MATCH (word)-[:$any($kinds)]->(other) WHERE other IN their_words
  WITH collect(word.lemma + ' ' + other.lemma) AS their_keys
  UNWIND [edge IN edges WHERE edge.key IN their_keys] AS edge
  RETURN sum(edge.weight) AS matched_edge_weight, collect(edge)[..3] AS best_edges
}

WITH document.id AS id, best_words, best_edges, cosine,
  CASE WHEN profile_weight > 0 THEN matched_weight / (profile_weight + unique_weight) END AS by_words,
  CASE WHEN edge_weight > 0 THEN matched_edge_weight / edge_weight END AS by_edges
WITH id, best_words, best_edges, round(coalesce(cosine, 0.75 * by_words + 0.25 * by_edges, by_words), 9) AS score
ORDER BY score DESC, id
WITH collect({document: id, score: score, words: best_words, edges: best_edges})[..$top] AS best
UNWIND range(1, size(best)) AS rank
WITH rank, best[rank - 1] AS row
CALL (row) {
  UNWIND row.edges AS edge
  CALL (edge) { INCLUDE steps/word_order WITH edge.word AS $first, edge.other AS $second }
  RETURN collect(CASE WHEN reversed THEN edge.other.text + ' + ' + edge.word.text
    ELSE edge.word.text + ' + ' + edge.other.text END) AS edges
}
RETURN rank, row.document AS document, row.score AS score, row.words AS words, edges

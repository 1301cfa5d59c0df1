// The $top documents most like $document, among $among (null for all), without comparing all pairs.
// A word of it weighs count x IDF. Its profile is the $profile heaviest words that another
// document has too. Another document holds a word to the extent min(1, its rate / this one's rate).
//   words = the weight held, over that of the profile and of the words that no other document has
//   edges = the same for the edges within the profile, which weigh ln(1 + weight) x both words'
//           weights, and are held or not
//   score = 0.75 words + 0.25 edges, or words alone if the profile has no edges
// Only the $candidates documents that hold most of the rarest words are scored. Those words are as
// many as have $postings uses between them, and at least one.
// Its best shared words and edges are the reasons, an edge being two lemmas and their spellings.
// :param {corpus: 'demo', document: 'kettle.txt', among: null, kinds: ['PROXIMITY'], profile: 100, postings: 30000, candidates: 30, top: 10}
MATCH (corpus:Corpus {gowdb_key: $corpus})
MATCH (this:Document {gowdb_key: $corpus + '/' + $document})
CALL (corpus, this) {
  MATCH (this)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
  WITH word, lemma, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
  WITH word, lemma, df, word.count * log((corpus.documents + 1.0) / df) AS weight
  ORDER BY weight DESC, word.lemma
  RETURN sum(CASE df WHEN 1 THEN weight END) AS unique, collect(CASE WHEN df > 1 THEN
    {word: word, lemma: lemma, df: df, weight: weight, rate: toFloat(word.count) / this.tokens}
  END)[..$profile] AS profile
}
CALL (profile) {
  UNWIND profile AS entry
  WITH entry ORDER BY entry.df, entry.lemma.text
  WITH collect(entry) AS entries, sum(entry.weight) AS whole
  WITH entries, whole, reduce(s = [0, 0], entry IN entries | [s[0] + entry.df,
    s[1] + CASE WHEN s[1] = 0 OR s[0] + entry.df <= $postings THEN 1 ELSE 0 END])[1] AS cut
  RETURN entries[..cut] AS rare, entries[cut..] AS common, whole
}
CALL (profile) {
  WITH [entry IN profile | entry.word] AS words
  UNWIND profile AS entry
  WITH words, entry, entry.word AS word
  MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]->(other)
  WHERE type(edge) IN $kinds AND other IN words
  WITH entry, other, sum(edge.weight) AS w
  WITH other, collect([entry, w]) AS arriving
  WITH other, arriving, [entry IN profile WHERE entry.word = other][0].weight AS weight
  UNWIND arriving AS pair
  WITH pair[0].word AS word, other, log(1 + pair[1]) * pair[0].weight * weight AS weight
  RETURN collect(word.lemma + ' ' + other.lemma) AS keys, sum(weight) AS all_edges,
    collect([weight, [word.lemma, other.lemma, word.text, other.text]]) AS edges
}
CALL (this, rare) {
  UNWIND rare AS entry
  WITH entry, entry.lemma AS lemma
  MATCH (lemma)<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WHERE document <> this AND ($among IS NULL OR document.id IN $among)
  WITH document, word, entry, word.count / entry.rate / document.tokens AS extent
  WITH document, [word, entry.word, entry.weight * CASE WHEN extent < 1 THEN extent ELSE 1 END] AS hit
  WITH document, collect(hit) AS hits, sum(hit[2]) AS held
  // LIMIT would charge each row that it keeps with the memory of every list in scope.
  ORDER BY round(held, 9) DESC, document.id
  WITH collect([document, hits])[..$candidates] AS best
  UNWIND best AS candidate
  RETURN candidate[0] AS document, candidate[1] AS hits
}
CALL (document, hits, common) {
  CALL (document, hits, common) {
    UNWIND hits AS hit RETURN hit
    UNION ALL
    WITH [entry IN common | entry.lemma.text] AS lemmas WHERE lemmas <> []
    MATCH (document)-[:HAS_WORD]->(word) WHERE word.lemma IN lemmas
    WITH word, [entry IN common WHERE entry.lemma.text = word.lemma][0] AS entry
    WITH word, entry, word.count / entry.rate / document.tokens AS extent
    RETURN [word, entry.word, entry.weight * CASE WHEN extent < 1 THEN extent ELSE 1 END] AS hit
  }
  WITH hit ORDER BY round(hit[2], 9) DESC, hit[1].lemma
  RETURN sum(hit[2]) AS held, collect(hit[0]) AS words, collect(hit[1])[..6] AS reasons
}
CALL (words, keys, edges) {
  UNWIND words AS word
  MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]->(other)
  WHERE type(edge) IN $kinds AND other IN words
  WITH DISTINCT word.lemma + ' ' + other.lemma AS key WHERE key IN keys
  WITH edges[[i IN range(0, size(keys) - 1) WHERE keys[i] = key][0]] AS edge
  ORDER BY round(edge[0], 9) DESC, edge[1]
  RETURN sum(edge[0]) AS edges_held, collect(edge[1])[..3] AS pairs
}
WITH document.id AS id, [word IN reasons | word.text] AS words, pairs, round(CASE
  WHEN all_edges > 0 THEN 0.75 * held / (whole + unique) + 0.25 * edges_held / all_edges
  ELSE held / (whole + unique)
END, 9) AS score
ORDER BY score DESC, id
WITH collect([id, score, words, pairs])[..$top] AS best
UNWIND best AS row
RETURN row[0] AS document, row[1] AS score, row[2] AS words, row[3] AS edges

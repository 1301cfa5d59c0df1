// Add to drafts. A part holds tables as columns, and any table may be absent.
// Nodes are collected as they are created and joined by their place in the list, so nothing is
// looked up. A part either creates its words and phrases or names them by element id.
UNWIND $parts AS part
MATCH (draft:Draft) WHERE elementId(draft) = part.draft
CALL (part) {
  UNWIND part.known_words AS id
  MATCH (word:Word) WHERE elementId(word) = id
  RETURN collect(word) AS known_words
}
CALL (part) {
  UNWIND part.known_phrases AS id
  MATCH (phrase:Phrase) WHERE elementId(phrase) = id
  RETURN collect(phrase) AS known_phrases
}
CALL (part, draft) {
  WITH part.words AS t
  UNWIND range(0, coalesce(size(t.lemma), 0) - 1) AS i
  CREATE (draft)-[:HAS_WORD]->(word:Word {
    index: t.index[i], count: t.count[i], strength: t.strength[i],
    lemma: t.lemma[i], text: t.text[i], pos: t.pos[i]
  })
  RETURN collect(word) AS new_words
}
CALL (part, draft) {
  WITH part.phrases AS t
  UNWIND range(0, coalesce(size(t.lemma), 0) - 1) AS i
  CREATE (draft)-[:HAS_PHRASE]->(phrase:Phrase {
    count: t.count[i], lemma: t.lemma[i], text: t.text[i], words: t.words[i], stem: t.stem[i],
    whole: t.whole[i], first: t.first[i], spread: t.spread[i], constituents: t.constituents[i],
    before_of: t.before_of[i], abbreviated: t.abbreviated[i], overlaps: t.overlaps[i],
    longer: t.longer[i], general: t.general[i], similarity: t.similarity[i]
  })
  RETURN collect(phrase) AS new_phrases
}
CALL (part, draft) {
  WITH part.sentences AS t
  UNWIND range(0, coalesce(size(t.text), 0) - 1) AS i
  CREATE (draft)-[:HAS_SENTENCE]->(sentence:Sentence {
    index: t.index[i], text: t.text[i], tree: t.tree[i]
  })
  RETURN collect(sentence) AS sentences
}
WITH part, sentences,
  CASE known_words WHEN [] THEN new_words ELSE known_words END AS words,
  CASE known_phrases WHEN [] THEN new_phrases ELSE known_phrases END AS phrases
CALL (part, sentences) {
  WITH part.tokens AS t
  UNWIND range(0, coalesce(size(t.text), 0) - 1) AS i
  WITH t, i, sentences[t.sentence[i]] AS sentence
  CREATE (sentence)-[:HAS_TOKEN]->(token:Token {
    index: t.index[i], start: t.start[i], text: t.text[i],
    lemma: t.lemma[i], pos: t.pos[i], tag: t.tag[i],
    relation: CASE WHEN t.head[i] < 0 THEN t.relation[i] END
  })
  RETURN collect(token) AS tokens
}
CALL (part, tokens) {
  WITH part.tokens.head AS head, part.tokens.relation AS relation
  UNWIND range(0, size(tokens) - 1) AS i
  WITH i, head, relation WHERE head[i] >= 0
  WITH tokens[head[i]] AS governor, tokens[i] AS token, relation[i] AS relation
  CREATE (governor)-[:GOVERNS {relation: relation}]->(token)
}
CALL (part, tokens, words) {
  WITH part.tokens.word AS index
  UNWIND range(0, size(tokens) - 1) AS i
  WITH i, index WHERE index[i] >= 0
  WITH tokens[i] AS token, words[index[i]] AS word
  CREATE (token)-[:FORM_OF]->(word)
}
CALL (part, tokens, phrases) {
  WITH part.occurrences AS t
  UNWIND range(0, coalesce(size(t.token), 0) - 1) AS i
  WITH tokens[t.token[i]] AS token, phrases[t.phrase[i]] AS phrase, t.length[i] AS length
  CREATE (token)-[:STARTS {length: length}]->(phrase)
}
CALL (part, words) {
  WITH part.proximity AS t, words
  WITH words, t.a AS a, t.b AS b, t.count AS count, t.distance AS distance, t.weight AS weight
  UNWIND range(0, coalesce(size(a), 0) - 1) AS i
  WITH i, count, distance, weight, words[a[i]] AS one, words[b[i]] AS other
  CREATE (one)-[:PROXIMITY {count: count[i], distance: distance[i], weight: weight[i]}]->(other)
}
CALL (part, words) {
  WITH part.dependency AS t, words
  WITH words, t.a AS a, t.b AS b, t.count AS count, t.distance AS distance, t.weight AS weight
  UNWIND range(0, coalesce(size(a), 0) - 1) AS i
  WITH i, count, distance, weight, words[a[i]] AS one, words[b[i]] AS other
  CREATE (one)-[:DEPENDENCY {count: count[i], distance: distance[i], weight: weight[i]}]->(other)
}
CALL (part, words) {
  WITH part.constituency AS t, words
  WITH words, t.a AS a, t.b AS b, t.count AS count, t.distance AS distance, t.weight AS weight
  UNWIND range(0, coalesce(size(a), 0) - 1) AS i
  WITH i, count, distance, weight, words[a[i]] AS one, words[b[i]] AS other
  CREATE (one)-[:CONSTITUENCY {count: count[i], distance: distance[i], weight: weight[i]}]->(other)
}
WITH words, phrases WHERE part.want_ids
RETURN [word IN words | elementId(word)] AS words, [p IN phrases | elementId(p)] AS phrases

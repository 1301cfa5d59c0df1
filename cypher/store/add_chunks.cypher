// Add chunks to drafts. A chunk holds tables as columns, and any table may be absent.
// Nodes are collected as they are created and joined by their place in the list, which is much
// faster than finding them by key. UNWIND promises no order, hence each ORDER BY.
// A chunk either creates its words and phrases, or names them by element id.
UNWIND $chunks AS chunk
MATCH (draft:Draft) WHERE elementId(draft) = chunk.draft
CALL (chunk) {
  UNWIND range(0, coalesce(size(chunk.known_words), 0) - 1) AS i
  WITH i, chunk.known_words[i] AS id
  MATCH (word:Word) WHERE elementId(word) = id
  WITH word ORDER BY i
  RETURN collect(word) AS known_words
}
CALL (chunk) {
  UNWIND range(0, coalesce(size(chunk.known_phrases), 0) - 1) AS i
  WITH i, chunk.known_phrases[i] AS id
  MATCH (phrase:Phrase) WHERE elementId(phrase) = id
  WITH phrase ORDER BY i
  RETURN collect(phrase) AS known_phrases
}
CALL (chunk, draft) {
  WITH chunk.words AS t
  UNWIND range(0, coalesce(size(t.lemma), 0) - 1) AS i
  CREATE (draft)-[:HAS_WORD]->(word:Word {
    index: t.index[i], count: t.count[i], strength: t.strength[i],
    lemma: t.lemma[i], text: t.text[i], pos: t.pos[i]
  })
  WITH word ORDER BY i
  RETURN collect(word) AS new_words
}
CALL (chunk, draft) {
  WITH chunk.phrases AS t
  UNWIND range(0, coalesce(size(t.lemma), 0) - 1) AS i
  CREATE (draft)-[:HAS_PHRASE]->(phrase:Phrase {
    count: t.count[i], lemma: t.lemma[i], text: t.text[i], words: t.words[i], stem: t.stem[i],
    whole: t.whole[i], first: t.first[i], spread: t.spread[i], constituents: t.constituents[i],
    before_of: t.before_of[i], abbreviated: t.abbreviated[i], overlaps: t.overlaps[i],
    longer: t.longer[i], general: t.general[i], similarity: t.similarity[i], length: t.length[i]
  })
  WITH phrase ORDER BY i
  RETURN collect(phrase) AS new_phrases
}
CALL (chunk, draft) {
  WITH chunk.sentences AS t
  UNWIND range(0, coalesce(size(t.text), 0) - 1) AS i
  CREATE (draft)-[:HAS_SENTENCE]->(sentence:Sentence {
    index: t.index[i], text: t.text[i], tree: t.tree[i]
  })
  WITH sentence ORDER BY i
  RETURN collect(sentence) AS sentences
}
WITH chunk, sentences,
  CASE known_words WHEN [] THEN new_words ELSE known_words END AS words,
  CASE known_phrases WHEN [] THEN new_phrases ELSE known_phrases END AS phrases
CALL (chunk, sentences) {
  WITH chunk.tokens AS t
  UNWIND range(0, coalesce(size(t.text), 0) - 1) AS i
  WITH t, i, sentences[t.sentence[i]] AS sentence
  CREATE (sentence)-[:HAS_TOKEN]->(token:Token {
    index: t.index[i], start: t.start[i], text: t.text[i],
    lemma: t.lemma[i], pos: t.pos[i], tag: t.tag[i],
    relation: CASE WHEN t.head[i] < 0 THEN t.relation[i] END
  })
  WITH token ORDER BY i
  RETURN collect(token) AS tokens
}
CALL (chunk, tokens) {
  WITH chunk.tokens.head AS head, chunk.tokens.relation AS relation
  UNWIND range(0, size(tokens) - 1) AS i
  WITH i, head, relation WHERE head[i] >= 0
  WITH tokens[head[i]] AS governor, tokens[i] AS token, relation[i] AS relation
  CREATE (governor)-[:GOVERNS {relation: relation}]->(token)
}
CALL (chunk, tokens, words) {
  WITH chunk.tokens.word AS index, chunk.tokens.before AS before, chunk.tokens.after AS after
  UNWIND range(0, size(tokens) - 1) AS i
  WITH i, index, before, after WHERE index[i] >= 0
  WITH tokens[i] AS token, words[index[i]] AS word, before[i] AS before, after[i] AS after
  CREATE (token)-[:FORM_OF {before: before, after: after}]->(word)
}
CALL (chunk, tokens, phrases) {
  WITH chunk.occurrences AS t
  UNWIND range(0, coalesce(size(t.token), 0) - 1) AS i
  WITH tokens[t.token[i]] AS token, phrases[t.phrase[i]] AS phrase, t.length[i] AS length
  CREATE (token)-[:STARTS {length: length}]->(phrase)
}
CALL (chunk, words) {
  UNWIND chunk.edges AS t
  WITH words, t.type AS type, t.a AS a, t.b AS b, t.count AS count, t.distance AS distance,
    t.weight AS weight
  UNWIND range(0, size(a) - 1) AS i
  WITH i, type, count, distance, weight, words[a[i]] AS one, words[b[i]] AS other
  CREATE (one)-[:$(type) {count: count[i], distance: distance[i], weight: weight[i]}]->(other)
}
WITH words, phrases WHERE chunk.want_ids
RETURN [word IN words | elementId(word)] AS words, [p IN phrases | elementId(p)] AS phrases

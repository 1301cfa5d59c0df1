// For each of the keywords chosen for a document and each kind of edge: its $links heaviest edges,
// and as many to other keywords. Ties go to keywords, then to frequent words.
// :param {corpus: 'demo', keywords: [{id: 'kettle.txt', lemmas: ['kettle', 'element']}], kinds: ['PROXIMITY'], links: 2}
UNWIND $keywords AS chosen
WITH chosen.id AS id, chosen.lemmas AS lemmas
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH id, COLLECT {
  MATCH (document)-[:HAS_WORD]->(word) WHERE word.lemma IN lemmas RETURN word
} AS keywords
UNWIND keywords AS word
CALL (word, keywords) {
  MATCH (word)-[edge:$any($kinds)]-(other)
  WITH edge, other, other IN keywords AS is_keyword
  ORDER BY edge.weight DESC, is_keyword DESC, other.count DESC, other.index
  WITH type(edge) AS kind, collect({edge: edge, other: other, is_keyword: is_keyword}) AS links
  UNWIND links[..$links] + [link IN links WHERE link.is_keyword][..$links] AS link
  RETURN DISTINCT toLower(kind) AS kind, link.edge AS edge, link.other AS other
}
RETURN id AS document, kind, word.lemma AS keyword, edge.count AS count,
  other.lemma AS lemma, other.text AS text, other.count AS frequency

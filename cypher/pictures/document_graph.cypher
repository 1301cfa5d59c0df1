// A document's $top best-connected words, each with its $links strongest edges of each of $kinds.
// If $lemmas is not null, the words are chosen from it. With no edge to draw, `note` says so.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['DEPENDENCY'], lemmas: null, top: 20, links: 2}
MATCH (:Document {gowdb_key: $corpus + '/' + $documents[0]})-[:HAS_WORD]->(word)
WHERE coalesce(word.lemma IN $lemmas, true)
OPTIONAL MATCH (word)-[edge:$any($kinds)]-()
WITH word, round(sum(edge.weight), 9) AS degree ORDER BY degree DESC, word.lemma LIMIT $top
WITH collect(word) AS words, sum(degree) > 0 AS has_edges
UNWIND CASE WHEN has_edges THEN words ELSE [null] END AS word
UNWIND $kinds AS kind
OPTIONAL CALL (word, words, kind) {
  MATCH (word)-[edge]-(other) WHERE type(edge) = kind AND other IN words
  RETURN edge, other ORDER BY edge.weight DESC, other.lemma LIMIT $links
}
RETURN DISTINCT coalesce(startNode(edge), word) AS word, edge, endNode(edge) AS other, kind,
  CASE WHEN NOT has_edges THEN 'This document has no ' + toLower(kind) + ' edges: it has too few '
    + 'words, or it was loaded without trees.' END AS note

// How the layer with this $property stands, and the ids and lengths of the $documents that lack it.
// $documents is null for all of them.
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus, corpus[$property] AS source
CALL (source) {
  CALL () {
    WITH $documents AS named WHERE named IS NULL
    MATCH (document:Document) USING INDEX document:Document(gowdb_key)
    WHERE document.gowdb_key STARTS WITH $corpus + '/'
    RETURN document
    UNION ALL
    UNWIND $documents AS id
    MATCH (document:Document {gowdb_key: $corpus + '/' + id})
    RETURN document
  }
  WITH document WHERE NOT coalesce(document[$property] = source, false)
  RETURN collect([document.id, document.tokens]) AS lacking
}
RETURN source, coalesce(corpus[$property + '_model'], '') AS model,
  coalesce(corpus[$property + '_labels'], []) AS labels,
  coalesce(corpus[$property + '_kept'], false) AS kept, lacking

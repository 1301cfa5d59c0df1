// A corpus that has texts or metadata from the file $path, which is $quoted inside JSON.
MATCH (corpus:Corpus)-[:HAS_DOCUMENT]->(document:Document)
WHERE corpus.gowdb_key IS NOT NULL AND (document.source = $path
  OR document.gowdb_origin CONTAINS $quoted OR document.gowdb_cells CONTAINS ',' + $quoted + ',')
RETURN corpus.name AS corpus LIMIT 1

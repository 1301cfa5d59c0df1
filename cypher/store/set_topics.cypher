// Record the saved $topics, and take the $outdated field, if there is one, from every document.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.gowdb_topics = $topics, corpus.revision = corpus.revision + 1
WITH corpus WHERE $outdated IS NOT NULL
MATCH (corpus)-[:HAS_DOCUMENT]->(document)
SET document[$outdated] = null, document.gowdb_like_no_other = null

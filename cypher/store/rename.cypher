// Give $documents new ids. All are found before any is renamed, since ids may change hands.
UNWIND $documents AS ids
MATCH (document:Document {gowdb_key: $corpus + '/' + ids.old})
WITH collect({document: document, id: ids.new}) AS changes
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.revision = corpus.revision + 1
WITH changes
UNWIND changes AS change
WITH change.document AS document, change.id AS id
SET document.id = id, document.gowdb_key = $corpus + '/' + id

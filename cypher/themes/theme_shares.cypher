// The occurrences in each document of the words of each of $themes, which count from 1.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt'], themes: [[{lemma: 'kettle'}, {lemma: 'water'}], [{lemma: 'toaster'}]]}
UNWIND range(1, size($themes)) AS theme
UNWIND $themes[theme - 1] AS member
MATCH (:Lemma {gowdb_key: $corpus + '/' + member.lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document:Document)
WHERE $documents IS NULL OR document.id IN $documents
RETURN theme, document.id AS document, sum(word.count) AS count

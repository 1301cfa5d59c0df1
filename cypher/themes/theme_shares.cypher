// How often each document uses the words of each theme. A theme is a list of lemmas, and is
// numbered from 1.
// :param {corpus: 'demo', documents: ['kettle.txt', 'toaster.txt'], themes: [['kettle', 'water'], ['toaster']]}
UNWIND range(1, size($themes)) AS theme
UNWIND $themes[theme - 1] AS lemma
MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document:Document)
WHERE $documents IS NULL OR document.id IN $documents
RETURN theme, document.id AS document, sum(word.count) AS count

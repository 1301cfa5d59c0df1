// The occurrences of each of $terms in each document, counted by form and by lemma.
// $terms is as in occurrences.cypher, and `term` is a place in it.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}]}
CALL () { INCLUDE terms/occurrences }
WITH term, document, lemma, substring(sentence.text, start, end - start) AS form
WITH term, document, lemma, form, count(*) AS count
RETURN term, document.id AS document, form, lemma, count

// The occurrences of each of $terms in each document, counted by form and by lemma. Those three
// columns are lists, which travel much faster than rows.
// $terms is as in occurrences.cypher, and `term` is a place in it.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}]}
CALL () { INCLUDE terms/occurrences }
WITH term, document, lemma, substring(sentence.text, start, end - start) AS form
WITH term, document, lemma, form, count(*) AS count
WITH term, document, collect(form) AS form, collect(lemma) AS lemma, collect(count) AS count
RETURN term, document.id AS document, form, lemma, count

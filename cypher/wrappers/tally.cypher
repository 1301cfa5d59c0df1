// Count each term's uses in each document, by what is written and by the lemmas of its tokens.
WITH term, document, lemma, substring(sentence.text, start, end - start) AS form
WITH term, document, lemma, form, count(*) AS count
RETURN term, document.id AS document, form, lemma, count

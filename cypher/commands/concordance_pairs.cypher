// `concordance --with`: the first $top pairs of a term and one of $others. A match reaches from one
// to the other. $partners is steps/neighbours for an edge's pairs, or steps/relations for a sketch's.
// Each of $others is a lemma, and a form that its token must contain.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'citric'}]}], others: [{lemma: 'acid', form: ''}], partners: 'steps/neighbours', kinds: ['PROXIMITY'], own_lemmas: ['citric'], rules: {window: 4, every_token: false, across_sentences: true, reach: 50}, sort: 'text', width: 60, top: 10}
CALL () { INCLUDE terms/occurrences }
WITH document, collect({sentence: sentence, first: first, last: last}) AS occurrences
CALL (document, occurrences) { INCLUDE $partners WITH false AS $of_verbs }
WITH document, sentence, first, last, partner_sentence, partner, lemma
WHERE any(other IN $others WHERE lemma = other.lemma AND partner.text CONTAINS other.form)
WITH document.id AS document, CASE
  WHEN [partner_sentence.index, partner.index] < [sentence.index, first.index]
  THEN {opening: partner_sentence, first: partner, closing: sentence, last: last}
  ELSE {opening: sentence, first: first, closing: partner_sentence, last: partner}
END AS pair
WITH document, pair, [pair.opening.index, pair.first.index, pair.closing.index, pair.last.index] AS position
ORDER BY document, position LIMIT CASE $sort WHEN 'text' THEN $top ELSE 2147483632 END
WITH document, pair, position, CASE pair.closing.index - pair.opening.index
  WHEN 0 THEN '' WHEN 1 THEN pair.opening.text + ' ' ELSE pair.opening.text + ' … ' END AS earlier
WITH document, pair.opening.index AS sentence, position, earlier + pair.closing.text AS text,
  pair.first.start AS start, size(earlier) + pair.last.start + size(pair.last.text) AS end
CALL (text, start, end) { INCLUDE steps/line }
RETURN document, sentence, left, match, right ORDER BY sort_words, document, position LIMIT $top

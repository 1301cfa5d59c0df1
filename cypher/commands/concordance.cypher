// `concordance`: the first $top occurrences of a term, in the order of the text or as $sort says.
// $terms is as in terms/occurrences.cypher, and $sort and $width as in steps/line.cypher.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}], sort: 'text', width: 60, top: 10}
CALL () { INCLUDE terms/occurrences }
// Aggregating drops the matcher's lists, which the sort would charge to the memory of every row.
WITH document, sentence, start, max(end) AS end
WITH document.id AS document, sentence.index AS index, sentence, start, end
ORDER BY document, index, start LIMIT CASE $sort WHEN 'text' THEN $top ELSE 2147483632 END
WITH document, index, sentence.text AS text, start, end
CALL (text, start, end) { INCLUDE steps/line }
RETURN document, index AS sentence, left, match, right
ORDER BY sort_words, document, index, start LIMIT $top

// `frequencies`: the $top commonest matches in each of $groups, in lower case, as lists.
// $documents has those of all the groups. $matches is terms/occurrences, which takes $terms, or
// terms/ngrams. $excluded is as in keywords.cypher, but has spellings.
// A $top of null gives every match in no order, for a group whose batches are still to be added up.
// :param {corpus: 'demo', documents: ['kettle.txt'], groups: [{number: 0, documents: ['kettle.txt']}], matches: 'terms/ngrams', length: 2, pos: null, excluded: null, top: 10}
CALL () { INCLUDE $matches }
WITH document, collect(substring(sentence.text, start, end - start)) AS items
WITH collect({id: document.id, items: items}) AS found
CALL (found) { INCLUDE steps/in_groups }
WITH number, id, items
UNWIND items AS text
WITH number, toLower(replace(replace(text, '’', "'"), 'İ', 'i')) AS lemma, count(*) AS count,
  count(DISTINCT id) AS documents
WHERE ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
WITH number, lemma AS match, count, documents ORDER BY CASE WHEN $top IS NOT NULL THEN [-count, match] END
WITH number, collect(match) AS match, collect(count) AS count, collect(documents) AS documents
WITH number, match, count, documents, coalesce($top, size(match)) AS top ORDER BY number
RETURN number AS group, match[..top] AS match, count[..top] AS count, documents[..top] AS documents

// Each occurrence of each of $terms in $documents (null for all): its sentence, its offsets there, the
// first and last token that it touches, and the lemmas of those tokens.
// A term's `words` are found by index: the tokens that the graphs keep under a `lemma`, in one of
// its `forms` (null for any). Its `patterns` are looked for in the text of the sentences that have
// a lemma of `kept`, of the documents that leave out one of `left_out`, or `anywhere`.
// A pattern is a run of `slots`, each of which takes the first of its `spellings` that comes next.
// A slot must begin and end at the edge of a word or of a token. A pattern can also ask for
// `one_token`, for whole tokens with `lemmas`, for `kept` ones at both ends, or that the first is
// `not_pos`.
// Gives: term, a place in $terms; document, sentence, start, end, first, last, lemma.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}, {kept: ['citric'], patterns: [{slots: [{spellings: ['citric']}, {spellings: [' acid', '-acid']}]}]}]}
// A plain UNION would compare, and so count in its memory, the whole of `wanted` for each row.
UNWIND range(0, size($terms) - 1) AS term
WITH term, $terms[term] AS wanted
CALL (wanted) {
  UNWIND wanted.words AS entry
  WITH entry.lemma AS lemma, entry.forms AS forms
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WHERE $documents IS NULL OR document.id IN $documents
  WITH lemma, forms, document, word
  MATCH (word)<-[:FORM_OF]-(token)<-[:HAS_TOKEN]-(sentence)
  WHERE forms IS NULL OR replace(toLower(token.text), '’', "'") IN forms
  RETURN document, sentence, token.start AS start, token.start + size(token.text) AS end,
    token AS first, token AS last, lemma

  UNION ALL

  CALL (wanted) {
    UNWIND wanted.kept AS lemma
    MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
    WHERE $documents IS NULL OR document.id IN $documents
    WITH document, word
    MATCH (word)<-[:FORM_OF]-()<-[:HAS_TOKEN]-(sentence)
    RETURN document, sentence
    UNION ALL
    CALL (wanted) {
      UNWIND wanted.left_out AS lemma
      MATCH (form:Form {gowdb_key: $corpus + '/' + toLower(lemma)})<-[:HAS_FORM]-(document)
      WHERE form.lemma = lemma
      RETURN document
      UNION ALL
      WITH * WHERE wanted.anywhere
      MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document)
      RETURN document
    }
    WITH DISTINCT document WHERE $documents IS NULL OR document.id IN $documents
    MATCH (document)-[:HAS_SENTENCE]->(sentence)
    RETURN document, sentence
  }
  WITH DISTINCT document, sentence
  // İ is the one letter that grows in lower case, which would shift the offsets.
  WITH wanted.patterns AS patterns, document, sentence, replace(sentence.text, '’', "'") AS written
  WITH *, toLower(replace(written, 'İ', 'i')) AS folded
  WHERE any(pattern IN patterns WHERE all(slot IN pattern.slots WHERE
    slot.capitals OR any(spelling IN slot.spellings WHERE folded CONTAINS spelling)))

  WITH *, [(sentence)-[:HAS_TOKEN]->(token) | token] AS tokens
  WITH *, [token IN tokens | token.start] AS offsets
  UNWIND patterns AS pattern
  UNWIND pattern.slots[0].spellings AS opening
  WITH document, sentence, written, folded, tokens, offsets, pattern, opening,
    split(folded, toLower(opening)) AS between
  WHERE size(between) > 1
  UNWIND reduce(starts = [size(between[0])], text IN between[1..-1] |
    starts + (starts[-1] + size(opening) + size(text))) AS start
  // Most matches inside a word are dropped here, before any slower check.
  WITH * WHERE start = 0 OR start IN offsets
    OR NOT ('a' <= substring(' ' + folded, start, 1) <= 'z' AND 'a' <= left(toLower(opening), 1) <= 'z')
  WITH document, sentence, folded, tokens, offsets, pattern,
    reduce(borders = [start], slot IN pattern.slots | borders + [
      borders[-1] + size(head([spelling IN slot.spellings WHERE spelling = substring(
        CASE WHEN slot.capitals THEN written ELSE folded END, coalesce(borders[-1], 0), size(spelling)
      )]))
    ]) AS borders
  WHERE borders[-1] IS NOT NULL
  WITH *, [border IN borders WHERE substring(' ' + folded, border, 2)
    =~ '[\\p{L}\\p{Nd}\\p{M}&&[^\\x{FE00}-\\x{FE0F}]]{2}'] AS inside_words
  WHERE all(border IN inside_words WHERE border IN offsets)

  // The run of tokens that a match touches.
  WITH *, borders[0] AS start, borders[-1] AS end
  WITH *, reduce(nearest = 0, offset IN offsets |
    CASE WHEN nearest < offset <= start THEN offset ELSE nearest END) AS opens
  WITH document, sentence, pattern, inside_words, start, end,
    [i IN range(0, size(offsets) - 1) WHERE opens <= offsets[i] < end | tokens[i]] AS touched
  WITH *, [place IN range(0, size(touched) - 1) | head([token IN touched
    WHERE size([other IN touched WHERE other.index < token.index]) = place])] AS run
  // What begins inside a word takes its whole token: `n` is not in `don't`.
  WHERE NOT start IN inside_words OR end >= run[0].start + size(run[0].text)
  WITH *, [token IN run | head([(token)-[:FORM_OF]->(word) | word.lemma])] AS words
  WITH *, substring(reduce(lemmas = '', i IN range(0, size(run) - 1) | lemmas + ' ' + coalesce(
    words[i], replace(toLower(run[i].lemma), '’', "'"))), 1) AS lemma
  WHERE (pattern.one_token IS NULL OR size(run) = 1)
    AND (pattern.lemmas IS NULL OR lemma IN pattern.lemmas
      AND start = run[0].start AND end = run[-1].start + size(run[-1].text))
    AND (pattern.kept IS NULL OR words[0] IS NOT NULL AND words[-1] IS NOT NULL)
    AND (pattern.not_pos IS NULL OR run[0].pos <> pattern.not_pos)
  RETURN document, sentence, start, end, run[0] AS first, run[-1] AS last, lemma
}
// Of the matches that begin at one place, the longest. Maps compare by `end`, their first key.
WITH term, document, sentence, start,
  max({end: end, first: first, last: last, lemma: lemma}) AS longest
RETURN term, document, sentence, start, longest.end AS end, longest.first AS first,
  longest.last AS last, longest.lemma AS lemma

// Each occurrence of each of $terms in $documents (null for all): its sentence, its offsets there, the
// first and last token that it touches, and the lemmas of those tokens.
//
// A term has:
//   words     found by index: the tokens that the graphs keep under a `lemma`, in one of its `forms`
//   searches  `patterns` to try in the sentences that have a lemma of `kept` or an `entity`, in the
//             documents that leave out one of `left_out`, or `anywhere`
//   text, pos if given, the only matches to keep, and the parts of speech that they can end in
// A pattern is a run of `slots`. A slot takes one of these:
//   spellings the first that comes next, up to the edge of a word or token (only that, if `ends_token`)
//   tests     so many `times` a token that meets every condition of some test; with none, any token
//   entity    a mention with one of its `types`, and its `name` if it has one
//   lemma     a word that the graphs keep, which the thesaurus may have made of several tokens
// A pattern is tried where its first slot's spellings stand; or so many tokens `back` from its
// `needles`; or at the tokens that its `opening` allows. It can also ask for `one_token`, for whole
// tokens with `lemmas`, for `kept` ones at both ends, or that the first is `not_pos`.
// Gives: term, a place in $terms; document, sentence, start, end, first, last, lemma.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}, {searches: [{kept: ['citric'], patterns: [{slots: [{spellings: ['citric'], ends_token: true}, {times: [1], tests: [[{attribute: 'pos', values: ['NOUN'], negated: false}]]}]}]}]}]}
UNWIND range(0, size($terms) - 1) AS term

// The sentences to look at, each with the words found in it and the patterns that it may have.
// Patterns go by their places, since the server would count a copy of each in its memory.
CALL (term) {
  CALL (term) {
    UNWIND $terms[term].words AS entry
    WITH entry.lemma AS lemma, entry.forms AS forms
    MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
    WHERE $documents IS NULL OR document.id IN $documents
    WITH lemma, forms, document, word
    MATCH (word)<-[tie:FORM_OF]-(token)<-[:HAS_TOKEN]-(sentence)
    WHERE forms IS NULL OR tie.before IS NULL AND replace(toLower(token.text), '’', "'") IN forms
    // For a phrase of the thesaurus, the edges are those of the one token that stands for it.
    WITH lemma, document, sentence, token, CASE WHEN tie.before IS NULL THEN [token, token] ELSE
      [index IN [token.index - tie.before, token.index + tie.after] |
        head([(sentence)-[:HAS_TOKEN]->(other) WHERE other.index = index | other])] END AS ends
    RETURN document, sentence, null AS candidate, {start: ends[0].start,
      end: ends[1].start + size(ends[1].text), first: token, last: token, lemma: lemma} AS match

    UNION ALL

    UNWIND range(0, coalesce(size($terms[term].searches), 0) - 1) AS place
    WITH place, $terms[term].searches[place] AS search, coalesce($terms[term].text, '') AS wanted
    CALL (search) {
      CALL (search) {
        UNWIND search.kept AS lemma
        MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
        WHERE $documents IS NULL OR document.id IN $documents
        WITH document, word
        MATCH (word)<-[:FORM_OF]-()<-[:HAS_TOKEN]-(sentence)
        RETURN document, sentence
        UNION ALL
        CALL (search) {
          UNWIND search.left_out AS lemma
          MATCH (form:Form {gowdb_key: $corpus + '/' + toLower(lemma)})<-[:HAS_FORM]-(document)
          WHERE form.lemma = lemma AND ($documents IS NULL OR document.id IN $documents)
          RETURN DISTINCT document
          UNION ALL
          WITH * WHERE search.anywhere AND $documents IS NULL
          MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document)
          RETURN document
          UNION ALL
          UNWIND CASE WHEN search.anywhere THEN $documents END AS id
          MATCH (document:Document {gowdb_key: $corpus + '/' + id})
          RETURN document
        }
        CALL (search, document) {
          WITH * WHERE search.entity IS NULL
          MATCH (document)-[:HAS_SENTENCE]->(sentence)
          RETURN sentence
          UNION ALL
          WITH * WHERE search.entity IS NOT NULL
          MATCH (document)-[:HAS_ENTITY]->(entity)
          WHERE entity.type IN search.entity.types AND coalesce(entity.name = search.entity.name, true)
          MATCH (entity)<-[:NAMES]-()<-[:HAS_TOKEN]-(sentence)
          RETURN sentence
        }
        RETURN document, sentence
      }
      RETURN DISTINCT document, sentence
    }
    // İ is the one letter that grows in lower case, which would shift the offsets.
    WITH place, search.patterns AS patterns, wanted, document, sentence,
      toLower(replace(replace(sentence.text, '’', "'"), 'İ', 'i')) AS folded
    WHERE folded CONTAINS wanted
    UNWIND [i IN range(0, size(patterns) - 1) WHERE all(slot IN patterns[i].slots WHERE slot.capitals
      OR any(needle IN coalesce(slot.spellings, slot.needles, ['']) WHERE folded CONTAINS needle))] AS i
    RETURN document, sentence, [place, i] AS candidate, null AS match
  }
  RETURN document, sentence, collect(candidate) AS candidates, collect(match) AS indexed
}

CALL (term, sentence, candidates, indexed) {
  CALL (term, sentence, candidates, indexed) {
    UNWIND indexed AS match
    RETURN match

    UNION ALL

    WITH * WHERE candidates <> []
    CALL (sentence) {
      MATCH (sentence)-[:HAS_TOKEN]->(token)
      WITH token, token.start AS offset ORDER BY offset
      RETURN collect(token) AS tokens, collect(offset) AS offsets
    }
    WITH *, replace(sentence.text, '’', "'") AS written
    WITH *, toLower(replace(written, 'İ', 'i')) AS folded
    UNWIND candidates AS candidate
    WITH tokens, offsets, written, folded, $terms[term].searches[candidate[0]].patterns[candidate[1]] AS pattern

    // Where a match can start: an offset, and the first token that does not begin before it.
    CALL (tokens, offsets, folded, pattern) {
      UNWIND coalesce(pattern.needles, pattern.slots[0].spellings) AS needle
      WITH size(needle) AS length, split(folded, toLower(needle)) AS between WHERE size(between) > 1
      UNWIND reduce(found = [size(between[0])], text IN between[1..-1] |
        found + (found[-1] + length + size(text))) AS at
      // Most matches inside a word are dropped here, before any slower check.
      WITH at WHERE pattern.needles IS NOT NULL OR at = 0 OR at IN offsets
        OR NOT ('a' <= substring(folded, at - 1, 1) <= 'z' AND 'a' <= substring(folded, at, 1) <= 'z')
      WITH at, size([offset IN offsets WHERE offset <= at]) - 1 AS within
      UNWIND CASE WHEN pattern.needles IS NULL
        THEN [{at: at, next: within + CASE offsets[within] WHEN at THEN 0 ELSE 1 END}]
        ELSE [back IN pattern.back WHERE back <= within | {at: offsets[within - back], next: within - back}]
      END AS start
      RETURN DISTINCT start
      UNION ALL
      WITH pattern.opening AS opening WHERE opening IS NOT NULL
      UNWIND [i IN range(0, size(tokens) - 1)
        WHERE opening.values IS NULL OR tokens[i][opening.attribute] IN opening.values] AS i
      RETURN {at: offsets[i], next: i} AS start
    }

    // Each slot takes every state as far as it can go. The states stay in order of preference.
    WITH tokens, offsets, folded, pattern, start, head(reduce(states = [start], slot IN pattern.slots |
      reduce(reached = [], state IN states | reached + CASE
        WHEN slot.spellings IS NOT NULL THEN [moved IN
          [spelling IN [spelling IN slot.spellings WHERE spelling = substring(
            CASE WHEN slot.capitals THEN written ELSE folded END, state.at, size(spelling))][..1] | {
            at: state.at + size(spelling),
            next: state.next + size([offset IN offsets[state.next..state.next + size(spelling)]
              WHERE offset < state.at + size(spelling)])
          }]
          WHERE moved.at = offsets[moved.next - 1] + size(tokens[moved.next - 1].text)
            OR slot.ends_token IS NULL AND NOT substring(folded, moved.at - 1, 2)
              =~ '[\\p{L}\\p{Nd}\\p{M}&&[^\\x{FE00}-\\x{FE0F}]]{2}']
        ELSE [length IN CASE
          WHEN slot.times IS NOT NULL THEN slot.times
          WHEN slot.entity IS NOT NULL THEN [token IN tokens[state.next..state.next + 1] | head([
            (token)-[mention:NAMES]->(entity) WHERE entity.type IN slot.entity.types
              AND coalesce(entity.name = slot.entity.name, true) | mention.length])]
          ELSE [token IN tokens[state.next..state.next + slot.longest] | head([
            (token)-[tie:FORM_OF]->(word) WHERE word.lemma = slot.lemma
              AND token.index - coalesce(tie.before, 0) = state.next | coalesce(tie.before + tie.after, 0) + 1])]
          END
          WHERE state.next + length <= size(tokens) AND (slot.tests IS NULL OR all(
            token IN tokens[state.next..state.next + length] WHERE any(test IN slot.tests WHERE all(
              condition IN test WHERE condition.negated <> any(value IN [CASE condition.attribute
                  WHEN 'dep' THEN coalesce(token.relation, head([(token)<-[arc:GOVERNS]-() | arc.relation]))
                  WHEN 'word_lemma' THEN coalesce(
                    head([(token)-[tie:FORM_OF]->(word) WHERE tie.before IS NULL | word.lemma]), token.lemma)
                  ELSE token[condition.attribute] END]
                WHERE CASE
                  WHEN condition.regex IS NOT NULL THEN size(value) <= 1000 AND replace(value, '’', "'") =~ condition.regex
                  WHEN condition.any_case THEN toLower(value) IN condition.values
                  ELSE value IN condition.values END)))))
          | CASE length WHEN 0 THEN state ELSE {next: state.next + length,
            at: offsets[state.next + length - 1] + size(tokens[state.next + length - 1].text)} END]
      END))) AS finish
    WHERE finish IS NOT NULL

    WITH folded, pattern, start.at AS start, finish.at AS end,
      tokens[start.next - CASE offsets[start.next] WHEN start.at THEN 0 ELSE 1 END..finish.next] AS run
    // What begins inside a word takes its whole token: `n` is not in `don't`.
    WHERE pattern.slots[0].spellings IS NULL OR start = 0
      OR NOT substring(folded, start - 1, 2) =~ '[\\p{L}\\p{Nd}\\p{M}&&[^\\x{FE00}-\\x{FE0F}]]{2}'
      OR start = run[0].start AND end >= start + size(run[0].text)
    WITH *, [token IN run | head([(token)-[tie:FORM_OF]->(word) WHERE tie.before IS NULL | word.lemma])] AS words
    WITH *, coalesce(pattern.lemma, substring(reduce(lemmas = '', i IN range(0, size(run) - 1) |
      lemmas + ' ' + coalesce(words[i], replace(toLower(run[i].lemma), '’', "'"))), 1)) AS lemma
    WHERE (pattern.one_token IS NULL OR size(run) = 1)
      AND (pattern.lemmas IS NULL OR lemma IN pattern.lemmas
        AND start = run[0].start AND end = run[-1].start + size(run[-1].text))
      AND (pattern.kept IS NULL OR words[0] IS NOT NULL AND words[-1] IS NOT NULL)
      AND (pattern.not_pos IS NULL OR run[0].pos <> pattern.not_pos)
    RETURN {start: start, end: end, first: run[0], last: run[-1], lemma: lemma} AS match
  }

  // A match that lies within another is not counted again.
  WITH match ORDER BY match.start, match.end DESC, match.first <> match.last
  WITH collect(match) AS matches, collect(match.end) AS ends
  UNWIND [i IN range(0, size(ends) - 1) WHERE all(earlier IN ends[..i] WHERE earlier < ends[i])] AS i
  RETURN matches[i] AS match
}
WITH term, document, sentence, match
WHERE ($terms[term].pos IS NULL OR match.last.pos IN $terms[term].pos)
  AND ($terms[term].text IS NULL OR $terms[term].text = toLower(replace(replace(
    substring(sentence.text, match.start, match.end - match.start), '’', "'"), 'İ', 'i')))
RETURN term, document, sentence, match.start AS start, match.end AS end, match.first AS first,
  match.last AS last, match.lemma AS lemma

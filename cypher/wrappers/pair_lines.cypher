// The first $top pairs of a use and one of $others, each as the text that holds both and the
// offsets there of the stretch from one to the other. $relation is null or a row of a sketch.
// Each of $others is a `lemma`, and a `form` that its token must hold.
WITH * WHERE any(other IN $others WHERE lemma = other.lemma AND partner.text CONTAINS other.form)
  AND ($relation IS NULL OR relation = $relation AND negated = $negated)
WITH document, CASE WHEN [place.index, partner.index] < [sentence.index, first.index]
  THEN [place, partner, sentence, last] ELSE [sentence, first, place, partner] END AS ends
WITH document, ends[0] AS opening, ends[1] AS first, ends[2] AS closing, ends[3] AS last
ORDER BY document.id, opening.index, first.index, closing.index, last.index LIMIT $top
WITH document, opening, first, closing, last, CASE closing.index - opening.index
  WHEN 0 THEN '' WHEN 1 THEN opening.text + ' ' ELSE opening.text + ' … ' END AS before
RETURN document.id AS document, opening.index AS sentence, before + closing.text AS text,
  first.start AS start, size(before) + last.start + size(last.text) AS end

// A concordance line: the match, and on each side the whole words that fit in $width characters.
// If $sort is 'left' or 'right', sort_words are that side's words, the nearest first.
// Takes: text; the offsets start and end. Gives: left, match, right, sort_words.
WITH trim(left(text, start)) AS before, trim(substring(text, end)) AS after
WITH before, after, [side IN [reverse(before), after] | CASE
  WHEN size(side) <= $width THEN side
  WHEN NOT left(side, $width + 1) CONTAINS ' ' THEN left(side, $width)
  ELSE left(side, $width - size(last(split(left(side, $width + 1), ' '))))
END] AS cut
CALL (before, after) {
  UNWIND CASE $sort WHEN 'left' THEN [right(before, 200)] WHEN 'right' THEN [left(after, 200)] END AS side
  UNWIND split(toLower(side), ' ') AS chunk
  UNWIND CASE WHEN chunk =~ '[\\p{L}\\p{N}_]*' THEN [chunk]
    ELSE split(chunk, [mark IN split(chunk, '') WHERE NOT mark =~ '[\\p{L}\\p{N}_]?']) END AS word
  WITH word WHERE word <> ''
  RETURN CASE $sort WHEN 'left' THEN reverse(collect(word)) ELSE collect(word) END AS sort_words
}
RETURN reverse(cut[0]) AS left, substring(text, start, end - start) AS match, cut[1] AS right, sort_words

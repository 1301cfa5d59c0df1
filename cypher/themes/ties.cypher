// How each word of the corpus graph is tied to its own theme and to others.
// A word is {lemma, theme, count, information}; an edge is [word, word, weight], by places in $words.
// inside is the weight of a word's edges within its theme, and outside that of its edges into the
// other theme that it is most tied to. `via` holds its closest neighbour in each of the two.
//   strength = inside x sqrt((information + 1) x count), over the theme's greatest
//   bridge   = the lesser of inside and outside, over the graph's greatest
// :param {words: [{lemma: 'a', theme: 1, count: 3, information: 2.0}, {lemma: 'b', theme: 1, count: 2, information: 1.0}, {lemma: 'c', theme: 2, count: 2, information: 1.0}], edges: [[0, 1, 0.5], [1, 2, 0.25]]}
UNWIND $edges AS edge
UNWIND [[edge[0], edge[1]], [edge[1], edge[0]]] AS ends
WITH $words[ends[0]] AS word, $words[ends[1]] AS other, edge[2] AS w ORDER BY w DESC, other.lemma
WITH word, other.theme AS theme, round(sum(w), 9) AS w, collect(other.lemma)[0] AS closest
ORDER BY w DESC, theme
WITH word, collect({theme: theme, w: w, closest: closest}) AS ties
WITH word, [tie IN ties WHERE tie.theme = word.theme][0] AS inside,
  [tie IN ties WHERE tie.theme <> word.theme][0] AS outside
WITH word.theme AS theme, {
  lemma: word.lemma, links_to: outside.theme, via: [inside.closest, outside.closest],
  strength: coalesce(inside.w, 0.0) * sqrt((word.information + 1) * word.count),
  bridge: coalesce(CASE WHEN inside.w < outside.w THEN inside.w ELSE outside.w END, 0.0)
} AS word
WITH theme, collect(word) AS words, max(word.strength) AS strongest, max(word.bridge) AS widest
WITH collect([theme, words, strongest]) AS themes, max(widest) AS widest
UNWIND themes AS theme
UNWIND theme[1] AS word
RETURN theme[0] AS theme, word.lemma AS lemma,
  CASE WHEN theme[2] > 0 THEN round(word.strength / theme[2], 9) ELSE 0.0 END AS strength,
  CASE WHEN widest > 0 THEN round(word.bridge / widest, 9) ELSE 0.0 END AS bridge,
  word.links_to AS links_to, word.via AS via
ORDER BY theme, strength DESC, lemma

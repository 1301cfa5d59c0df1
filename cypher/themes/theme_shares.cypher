// How often each group of documents uses the words of each theme, and the theme's share of all the
// group's uses of themes' words. `group` is a place in $groups. A theme is a list of lemmas, and
// $lemmas holds them all.
// :param {corpus: 'demo', groups: [['kettle.txt'], ['toaster.txt']], themes: [['kettle', 'water'], ['toaster']], lemmas: ['kettle', 'water', 'toaster']}
UNWIND range(0, size($groups) - 1) AS group
CALL (group) {
  UNWIND $groups[group] AS id
  MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word) WHERE word.lemma IN $lemmas
  WITH word.lemma AS lemma, sum(word.count) AS count
  RETURN collect([lemma, count]) AS used, sum(count) AS total
}
UNWIND range(1, size($themes)) AS theme
WITH group, theme, total, used, $themes[theme - 1] AS members
WITH group, theme, total,
  reduce(sum = 0, use IN used | CASE WHEN use[0] IN members THEN sum + use[1] ELSE sum END) AS count
RETURN group, theme, count, CASE WHEN total > 0 THEN toFloat(count) / total ELSE 0.0 END AS share

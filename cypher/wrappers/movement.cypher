// The $top terms that rise most over ordered groups, and those that fall most. The document in
// place i is in the groups $parts[i], and group g has $sizes[g] tokens.
// The score test for a trend in rates: z = sum over uses of (g - m) / sqrt(uses x v), where m and v
// are the mean and the variance of g over all tokens. Terms that one document dominates come last.
CALL () {
  UNWIND range(0, size($sizes) - 1) AS g
  WITH toFloat(sum($sizes[g])) AS n, sum(g * $sizes[g]) AS first, sum(1.0 * g * g * $sizes[g]) AS second
  RETURN n, first / n AS mean, second / n - (first / n) ^ 2 AS variance
}
CALL (uses, mean, variance) {
  UNWIND uses AS use
  UNWIND $parts[use[0]] AS g
  WITH sum(use[1]) AS count, sum(use[1] * (g - mean)) AS moment
  WHERE count >= $min_count AND variance > 0
  RETURN count, round(moment / sqrt(count * variance), 9) AS z
}
WITH * WHERE z <> 0
WITH z > 0 AS rising, collect([
  any(use IN uses WHERE 2 * use[1] > count AND 1.0 * use[1] / count - $lengths[use[0]] / n > 0.25),
  -abs(z), lemma, count, z, uses
]) AS rows ORDER BY rising DESC
CALL (rows) {
  UNWIND rows AS row
  RETURN row ORDER BY row[0], row[1], row[2] LIMIT $top
}
CALL (row) {
  UNWIND row[5] AS use
  UNWIND $parts[use[0]] AS g
  WITH g, sum(use[1]) AS count
  WITH g, count ORDER BY 1.0 * count / $sizes[g] DESC, g
  RETURN collect(g)[0] AS peak, sum(CASE WHEN g < size($sizes) / 2 THEN count ELSE 0 END) AS early
}
WITH *, reduce(n = 0, size IN $sizes[..size($sizes) / 2] | n + size) AS before,
  reduce(n = 0, size IN $sizes[size($sizes) / 2..] | n + size) AS after
RETURN CASE WHEN rising THEN 'rising' ELSE 'falling' END AS direction, row[2] AS lemma,
  row[3] AS count, row[4] AS z, 1e6 * early / before AS early_per_million,
  1e6 * (row[3] - early) / after AS late_per_million, peak

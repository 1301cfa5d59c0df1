// Each term with $min_count uses, and how far it rises over ordered groups. The document in place i
// has $lengths[i] tokens and is in the groups $parts[i], and group g has $sizes[g] tokens.
// The score test for a trend in rates: z = sum over uses of (g - m) / sqrt(uses x v), where m and v
// are the mean and the variance of g over all tokens. A term is lopsided if one document dominates
// it. Its `uses` are passed on only if z is beyond $least_z.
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
RETURN lemma, count, z, CASE WHEN abs(z) > $least_z THEN uses END AS uses,
  any(use IN uses WHERE 2 * use[1] > count AND 1.0 * use[1] / count - $lengths[use[0]] / n > 0.25)
    AS lopsided

-- The heaviest rule counts in full, and each further one `dampener` times less than the last.
CREATE TABLE scores AS
WITH ranked AS (
    SELECT seq, max(weight) AS heaviest, bool_or(critical) AS critical,
        bool_and(weak AND NOT own_weight) AS weak,
        row_number() OVER (PARTITION BY seq ORDER BY max(weight) DESC) - 1 AS place
    FROM weighed GROUP BY seq, rule_id
)
SELECT seq, bool_or(critical) AS is_critical,
    round(least(sum(heaviest * $dampener ** place), if(bool_and(weak), $weak_cap, 1)), 4) AS score
FROM ranked GROUP BY seq HAVING score >= $low OR is_critical

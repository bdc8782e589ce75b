-- Hits with their weights, less the patterns that lie wholly in history.
CREATE TABLE weighed AS
SELECT hits.rowid AS hit, seq, rule_id, weak, critical,
    coalesce(hits.weight, rules.weight) AS weight,
    hits.weight IS NOT NULL AS own_weight
FROM hits JOIN rules USING (rule_id) JOIN tx USING (seq)
QUALIFY bool_or(selected) OVER (PARTITION BY rule_id, coalesce(finding, seq))

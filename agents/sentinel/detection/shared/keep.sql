-- Every serious transaction, and as many low ones as the queue may take, highest scores first.
CREATE TABLE kept AS
FROM scores WHERE is_critical OR score >= $medium
UNION ALL (
    FROM scores WHERE NOT is_critical AND score < $medium
    ORDER BY score DESC, seq DESC LIMIT $max_low_transactions
)

-- Repeated amounts by one party that come close to a reporting limit without passing it.
WITH near AS (
    SELECT seq, seconds, usd, selected, payer AS subject, seq AS item
    FROM tx WHERE usd BETWEEN $limit_usd * $near_share AND $limit_usd
)
SELECT seq, finding,
    format('Possible structuring: {} made {} payments at or just under {} within {:g} hours.',
        subject, peak, dollars($limit_usd), $hours) AS rationale,
    {party: subject, payments: payments, limit_usd: $limit_usd, hours: $hours, total_usd: total_usd}
        AS evidence
FROM bursts('near', $hours * 3600, $payments)

WITH hubs AS (
    SELECT payer FROM tx GROUP BY payer HAVING count(DISTINCT payee) > $hub_counterparties
)
SELECT seq, transaction_id, seconds, coalesce(usd, 0), payer, payer IN (FROM hubs),
    booking_jurisdiction, selected, score, is_critical
FROM kept JOIN tx USING (seq) ORDER BY seq

-- Many payments by one party in a short time.
WITH sent AS (SELECT seq, seconds, usd, selected, payer AS subject, seq AS item FROM tx)
SELECT seq, finding,
    format('{} made {} payments within {:g} hours.', subject, peak, $hours) AS rationale,
    {party: subject, payments: payments, peak: peak, hours: $hours, total_usd: total_usd}
        AS evidence
FROM bursts('sent', $hours * 3600, $payments) WHERE in_sample

-- One account collects from many.
WITH spokes AS (
    SELECT seq, seconds, usd, selected, beneficiary_account AS subject, originator_account AS item
    FROM tx WHERE usd >= $minimum_usd AND originator_account <> beneficiary_account
)
SELECT seq, finding,
    format('{} was paid by {} different accounts within {:g} days.', subject, peak, $days)
        AS rationale,
    {account: subject, counterparties: peak, days: $days, payments: payments, total_usd: total_usd}
        AS evidence
FROM bursts('spokes', $days * 86400, $counterparties) WHERE in_sample

-- Layering: nearly the same sum handed on through several accounts.
-- Small amounts line up by chance far more often, so they need a longer and quicker chain.
WITH routes AS (
    SELECT chain, count(*) AS hops, count(DISTINCT originator_account) AS senders,
        arg_min(originator_account, hop) AS origin,
        arg_max(beneficiary_account, hop) AS destination,
        round(max(usd), 2) AS sent_usd, round(min(usd), 2) AS arrived_usd,
        (max(seconds) - min(seconds)) / 3600 AS hours
    FROM chains GROUP BY chain
    HAVING (senders >= $hops AND max(usd) >= $minimum_usd)
        OR (senders >= $small_hops AND hours <= $small_hop_hours * (hops - 1))
)
SELECT seq, chain AS finding,
    format('{} moved from {} to {} in {} hops over {:.1f} days, and {} arrived.',
        dollars(sent_usd), origin, destination, hops, hours / 24, dollars(arrived_usd))
        AS rationale,
    {origin: origin, destination: destination, hops: hops, hours: round(hours, 1),
        sent_usd: sent_usd, arrived_usd: arrived_usd} AS evidence
FROM chains JOIN routes USING (chain)

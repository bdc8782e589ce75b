-- Money followed from account to account: one row a hop, for chains of two hops or more.
-- A payment continues another if it leaves the receiving account soon after, for nearly as much.
CREATE TABLE IF NOT EXISTS chains AS
WITH RECURSIVE moves AS MATERIALIZED (
    SELECT seq, seconds, usd,
        hash(originator_account) AS source,
        hash(beneficiary_account) AS target,
        floor(ln(usd) / -ln($passed_share))::INTEGER AS band,
        floor(seconds / ($hop_days * 86400))::INTEGER AS period
    FROM tx WHERE usd > 0 AND originator_account <> beneficiary_account
), onward AS (
    -- Joining on amount band and period, less the crowded cells, bounds the pairs that a hub
    -- makes. In a crowded cell some payment would match by chance anyway.
    SELECT * FROM moves ANTI JOIN (
        SELECT source, band, period FROM moves GROUP BY ALL HAVING count(*) > $busy_payments
    ) USING (source, band, period)
), probes AS (
    SELECT seq, seconds, usd, target, band - lower AS band, period + later AS period
    FROM moves, (VALUES (0, 0), (0, 1), (1, 0), (1, 1)) AS neighbours (lower, later)
), forward AS (
    SELECT a.seq AS earlier, min(b.seq) AS later
    FROM probes a JOIN onward b ON (a.target = b.source AND a.band = b.band AND a.period = b.period)
    WHERE b.seq > a.seq AND b.seconds - a.seconds <= $hop_days * 86400
        AND b.usd BETWEEN a.usd * $passed_share - 1e-6 AND a.usd + 1e-6
    GROUP BY a.seq
), links AS MATERIALIZED (
    -- One predecessor and one successor each: chains that cross at an account stay apart.
    SELECT max(earlier) AS earlier, later FROM forward GROUP BY later
), walk (chain, seq, hop) AS (
    SELECT earlier, earlier, 1 FROM links WHERE earlier NOT IN (SELECT later FROM links)
    UNION ALL
    SELECT chain, later, hop + 1 FROM walk JOIN links ON earlier = seq
)
SELECT chain, hop, seq, seconds, usd, payer, payee, originator_account, beneficiary_account
FROM walk JOIN tx USING (seq)

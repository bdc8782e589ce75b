-- An amount at or above the limit for the customer's risk rating, which is lower across a border.
WITH limited AS (
    SELECT seq, usd, coalesce(customer_risk_rating, 'unrated') AS rating,
        CASE originator_country = beneficiary_country WHEN true THEN 'domestic'
            WHEN false THEN 'cross-border' END AS corridor,
        CASE rating WHEN 'low' THEN $low_risk_usd WHEN 'high' THEN $high_risk_usd
            ELSE $standard_usd END
            * if(corridor = 'cross-border', $cross_border_share, 1) AS limit_usd
    FROM tx
)
SELECT seq,
    format('{} reaches the {} limit of {} (customer risk: {}).',
        dollars(usd), coalesce(corridor, 'standard'), dollars(limit_usd), rating) AS rationale,
    {amount_usd: round(usd, 2), limit_usd: limit_usd, risk_rating: rating, corridor: corridor}
        AS evidence
FROM limited WHERE usd >= limit_usd

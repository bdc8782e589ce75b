-- Either end is in a country subject to a call for action (the black list).
WITH ends AS (
    SELECT seq, originator_country AS origin, beneficiary_country AS destination,
        if(list_contains($countries::VARCHAR[], destination), destination, origin) AS country
    FROM tx
)
SELECT seq,
    format('The payment involves {}, a country subject to a call for action (the black list).',
        country) AS rationale,
    {country: country, originator_country: origin, beneficiary_country: destination} AS evidence
FROM ends WHERE list_contains($countries::VARCHAR[], country)

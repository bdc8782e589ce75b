-- The exporting system's own screening result. Only a confirmed one weighs much.
SELECT seq,
    if(list_contains($confirmed::VARCHAR[], sanctions_screening), $confirmed_weight, NULL)
        AS weight,
    format('The source system''s sanctions screening says "{}".', sanctions_screening) AS rationale,
    {sanctions_screening: sanctions_screening} AS evidence
FROM tx WHERE list_contains($possible::VARCHAR[] || $confirmed::VARCHAR[], sanctions_screening)

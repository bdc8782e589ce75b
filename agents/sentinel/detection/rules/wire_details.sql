-- A wire without the details that must travel with it. Exports also write FALSE in these columns
-- for payments that are not wires, and those are left alone.
WITH wires AS (
    SELECT seq, concat_ws(', ',
        if(NOT swift_f50_present, 'ordering customer (field 50)', NULL),
        if(NOT swift_f59_present, 'beneficiary (field 59)', NULL),
        if(NOT travel_rule_complete, 'complete travel rule details', NULL)
    ) AS missing
    FROM tx
    WHERE (swift_mt IS NOT NULL OR list_contains($channels::VARCHAR[], lower(channel)))
        AND coalesce(usd > $above_usd, true)
)
SELECT seq, format('The wire lacks: {}.', missing) AS rationale, {missing: missing} AS evidence
FROM wires WHERE missing <> ''

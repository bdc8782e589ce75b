-- The name at either end resembles an entry on a loaded sanctions list.
WITH parties AS (
    SELECT seq, 'originator' AS side, originator_name AS party_name FROM tx
    UNION ALL
    SELECT seq, 'beneficiary', beneficiary_name FROM tx
)
SELECT seq,
    format('The {} {} resembles {} on the list "{}" (similarity {:.2f}).',
        side, party_name, listed_name, list_name, similarity) AS rationale,
    {side: side, name: party_name, listed_name: listed_name, entry_id: entry_id, list: list_name,
        similarity: round(similarity, 3)} AS evidence
FROM name_matches JOIN parties USING (party_name)

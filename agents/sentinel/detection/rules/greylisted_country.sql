-- Either end is in a country under increased monitoring (the grey list).
FROM listed_ends($countries::VARCHAR[], 'under increased monitoring (the grey list)')

-- Either end is in a country subject to a call for action (the black list).
FROM listed_ends($countries::VARCHAR[], 'subject to a call for action (the black list)')

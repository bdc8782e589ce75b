-- One account scatters money to many.
FROM fans(false, $minimum_usd, $days, $counterparties)

-- One account collects from many.
FROM fans(true, $minimum_usd, $days, $counterparties)

"""Questions about the account: read into an `Enquiry`, and answered from the ledger."""

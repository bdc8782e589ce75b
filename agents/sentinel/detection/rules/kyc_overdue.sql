-- The customer's review was due before the day of the payment.
SELECT seq,
    format('The customer''s KYC review had been due since {}.', kyc_due_date::VARCHAR) AS rationale,
    {kyc_due_date: kyc_due_date, days_overdue: booking_datetime::DATE - kyc_due_date} AS evidence
FROM tx WHERE kyc_due_date < booking_datetime::DATE

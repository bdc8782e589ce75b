-- The customer is a politically exposed person.
SELECT seq,
    'The customer is a politically exposed person'
        || if(edd_performed = false, ', and enhanced due diligence was not done.', '.') AS rationale,
    {customer: payer, edd_required: edd_required, edd_performed: edd_performed} AS evidence
FROM tx WHERE customer_is_pep

SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.aml_audit_refuse() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'The audit log is append-only'; END $$;
CREATE TABLE public.access_keys (
    id character varying NOT NULL COLLATE pg_catalog."C",
    digest character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    role character varying NOT NULL COLLATE pg_catalog."C",
    org character varying NOT NULL COLLATE pg_catalog."C",
    customer character varying COLLATE pg_catalog."C",
    created_at timestamp without time zone NOT NULL,
    expires_at timestamp without time zone,
    revoked_at timestamp without time zone
);
CREATE TABLE public.access_sign_ins (
    digest character varying NOT NULL COLLATE pg_catalog."C",
    key_id character varying NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp without time zone NOT NULL
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.aml_alert_transactions (
    org character varying NOT NULL COLLATE pg_catalog."C",
    transaction_id character varying NOT NULL COLLATE pg_catalog."C",
    alert_id character varying NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.aml_alerts (
    id character varying NOT NULL COLLATE pg_catalog."C",
    org character varying NOT NULL COLLATE pg_catalog."C",
    rank integer NOT NULL,
    score double precision NOT NULL,
    status character varying NOT NULL COLLATE pg_catalog."C",
    classifications character varying NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    search_text text NOT NULL COLLATE pg_catalog."C",
    payload text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.aml_audit_log (
    id integer NOT NULL,
    org character varying NOT NULL COLLATE pg_catalog."C",
    alert_id character varying NOT NULL COLLATE pg_catalog."C",
    at timestamp without time zone NOT NULL,
    who character varying NOT NULL COLLATE pg_catalog."C",
    event character varying NOT NULL COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.aml_audit_log_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.aml_audit_log_id_seq OWNED BY public.aml_audit_log.id;
CREATE TABLE public.aml_card_key (
    fingerprint character varying NOT NULL COLLATE pg_catalog."C",
    secret bytea
);
CREATE TABLE public.aml_ingest_jobs (
    id character varying NOT NULL COLLATE pg_catalog."C",
    org character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    created_at timestamp without time zone NOT NULL,
    last_number integer NOT NULL,
    accepted integer NOT NULL,
    duplicates integer NOT NULL,
    rejected integer NOT NULL,
    fields json NOT NULL,
    notices json NOT NULL,
    members bytea NOT NULL,
    rejected_rows bytea NOT NULL
);
CREATE TABLE public.aml_outbox (
    alert_id character varying NOT NULL COLLATE pg_catalog."C",
    channel character varying NOT NULL COLLATE pg_catalog."C",
    org character varying NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    due_at timestamp without time zone
);
CREATE TABLE public.aml_runs (
    id character varying NOT NULL COLLATE pg_catalog."C",
    org character varying NOT NULL COLLATE pg_catalog."C",
    started_at timestamp without time zone NOT NULL,
    summary text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.aml_transactions (
    number integer NOT NULL,
    org character varying NOT NULL COLLATE pg_catalog."C",
    transaction_id character varying NOT NULL COLLATE pg_catalog."C",
    booking_datetime character varying NOT NULL COLLATE pg_catalog."C",
    amount character varying NOT NULL COLLATE pg_catalog."C",
    currency character varying NOT NULL COLLATE pg_catalog."C",
    amount_usd double precision,
    originator_account character varying NOT NULL COLLATE pg_catalog."C",
    beneficiary_account character varying NOT NULL COLLATE pg_catalog."C",
    customer_id character varying COLLATE pg_catalog."C",
    beneficiary_customer_id character varying COLLATE pg_catalog."C",
    channel character varying COLLATE pg_catalog."C",
    product_type character varying COLLATE pg_catalog."C",
    booking_jurisdiction character varying COLLATE pg_catalog."C",
    regulator character varying COLLATE pg_catalog."C",
    originator_name character varying COLLATE pg_catalog."C",
    beneficiary_name character varying COLLATE pg_catalog."C",
    originator_country character varying COLLATE pg_catalog."C",
    beneficiary_country character varying COLLATE pg_catalog."C",
    customer_risk_rating character varying COLLATE pg_catalog."C",
    customer_is_pep smallint,
    kyc_due_date character varying COLLATE pg_catalog."C",
    edd_required smallint,
    edd_performed smallint,
    swift_mt character varying COLLATE pg_catalog."C",
    swift_f50_present smallint,
    swift_f59_present smallint,
    travel_rule_complete smallint,
    sanctions_screening character varying COLLATE pg_catalog."C"
);
CREATE TABLE public.bank_accounts (
    id character varying NOT NULL COLLATE pg_catalog."C",
    customer_id character varying COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    upi_id character varying COLLATE pg_catalog."C",
    balance bigint NOT NULL,
    CONSTRAINT no_overdraft CHECK (((customer_id IS NULL) OR (balance >= 0)))
);
CREATE TABLE public.bank_customers (
    id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    pin_hash character varying NOT NULL COLLATE pg_catalog."C",
    wrong_pins integer NOT NULL,
    locked_until timestamp without time zone
);
CREATE TABLE public.bank_feedback (
    id integer NOT NULL,
    customer_id character varying NOT NULL COLLATE pg_catalog."C",
    text character varying NOT NULL COLLATE pg_catalog."C",
    rating integer,
    created_at timestamp without time zone NOT NULL
);
CREATE SEQUENCE public.bank_feedback_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.bank_feedback_id_seq OWNED BY public.bank_feedback.id;
CREATE TABLE public.bank_journal (
    reference character varying NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    category character varying NOT NULL COLLATE pg_catalog."C",
    network character varying COLLATE pg_catalog."C"
);
CREATE TABLE public.bank_mandates (
    id integer NOT NULL,
    payment_id character varying NOT NULL COLLATE pg_catalog."C",
    instalment integer NOT NULL,
    next_due date NOT NULL,
    missed integer NOT NULL,
    revoked_at timestamp without time zone
);
CREATE SEQUENCE public.bank_mandates_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.bank_mandates_id_seq OWNED BY public.bank_mandates.id;
CREATE TABLE public.bank_payees (
    customer_id character varying NOT NULL COLLATE pg_catalog."C",
    id character varying NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL COLLATE pg_catalog."C",
    upi_id character varying NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.bank_payments (
    id character varying NOT NULL COLLATE pg_catalog."C",
    customer_id character varying NOT NULL COLLATE pg_catalog."C",
    status character varying NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    payee character varying NOT NULL COLLATE pg_catalog."C",
    upi_id character varying NOT NULL COLLATE pg_catalog."C",
    network character varying NOT NULL COLLATE pg_catalog."C",
    note character varying NOT NULL COLLATE pg_catalog."C",
    frequency character varying COLLATE pg_catalog."C",
    expires_at timestamp without time zone NOT NULL,
    completed_at timestamp without time zone,
    balance_after bigint,
    CONSTRAINT known_status CHECK (((status)::text = ANY ((ARRAY['pending'::character varying, 'completed'::character varying, 'cancelled'::character varying])::text[]))),
    CONSTRAINT positive_amount CHECK ((amount > 0))
);
CREATE TABLE public.bank_postings (
    id integer NOT NULL,
    reference character varying NOT NULL COLLATE pg_catalog."C",
    account_id character varying NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    description character varying NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT moves_money CHECK ((amount <> 0))
);
CREATE SEQUENCE public.bank_postings_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.bank_postings_id_seq OWNED BY public.bank_postings.id;
CREATE TABLE public.bank_reminders (
    id integer NOT NULL,
    customer_id character varying NOT NULL COLLATE pg_catalog."C",
    text character varying NOT NULL COLLATE pg_catalog."C",
    due date
);
CREATE SEQUENCE public.bank_reminders_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.bank_reminders_id_seq OWNED BY public.bank_reminders.id;
CREATE TABLE public.checkpoint_blobs (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    channel text NOT NULL,
    version text NOT NULL,
    type text NOT NULL,
    blob bytea
);
CREATE TABLE public.checkpoint_expiries (
    thread_id text NOT NULL,
    due timestamp with time zone NOT NULL
);
CREATE TABLE public.checkpoint_migrations (
    v integer NOT NULL
);
CREATE TABLE public.checkpoint_writes (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    task_id text NOT NULL,
    idx integer NOT NULL,
    channel text NOT NULL,
    type text,
    blob bytea NOT NULL,
    task_path text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.checkpoints (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    parent_checkpoint_id text,
    type text,
    checkpoint jsonb NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL
);
ALTER TABLE ONLY public.aml_audit_log ALTER COLUMN id SET DEFAULT nextval('public.aml_audit_log_id_seq'::regclass);
ALTER TABLE ONLY public.bank_feedback ALTER COLUMN id SET DEFAULT nextval('public.bank_feedback_id_seq'::regclass);
ALTER TABLE ONLY public.bank_mandates ALTER COLUMN id SET DEFAULT nextval('public.bank_mandates_id_seq'::regclass);
ALTER TABLE ONLY public.bank_postings ALTER COLUMN id SET DEFAULT nextval('public.bank_postings_id_seq'::regclass);
ALTER TABLE ONLY public.bank_reminders ALTER COLUMN id SET DEFAULT nextval('public.bank_reminders_id_seq'::regclass);
INSERT INTO public.access_keys VALUES
	('tnwtsrpkhe', 'aed0ec307b2265389d76195c7445d0c5009285a98629841ff41905e1d45b92e0', 'desk-1', 'analyst', 'default', NULL, '2026-06-03 06:00:00', NULL, NULL),
	('hclrjpfhfo', 'fdaed058f1b599e5e2e8ee7305659fcc3317a2131c42fc8fecbc52dcfeba8a84', 'guest', 'customer', 'default', 'guest-juszqgyrzj', '2026-06-03 06:00:00', NULL, '2026-06-03 06:00:00');
INSERT INTO public.access_sign_ins VALUES
	('ec9b7a49d19cfd39a284fcf74e8e7da7d33c11bc1ab440dd908e8f6b4ccf89fd', 'tnwtsrpkhe', '2026-06-03 18:00:00');
INSERT INTO public.alembic_version VALUES
	('ingest_0002'),
	('alerts_0001'),
	('bank_0001'),
	('access_0001');
INSERT INTO public.aml_alert_transactions VALUES
	('default', 'L1', '425a6b7708b148798a9e05d81d14c32b');
INSERT INTO public.aml_alerts VALUES
	('425a6b7708b148798a9e05d81d14c32b', 'default', 2, 0.9, 'acknowledged', 'sanctions', '2025-03-02', '425a6b7708b148798a9e05d81d14c32b
l-1
the beneficiary dreskomir vorlanthe resembles vorlanthe, dreskomir on the list "fictional sample list" (similarity 1.00).
sanctions_match
l1', '{"transaction_id":"L1","transaction_ids":["L1"],"customer_id":"L-1","score":0.9,"severity":"high","critical":true,"classifications":["sanctions"],"jurisdictions":[],"total_usd":500.0,"first_transaction_at":"2025-03-02T09:00:00Z","last_transaction_at":"2025-03-02T09:00:00Z","rule_hits":[{"rule_id":"sanctions_match","rationale":"The beneficiary Dreskomir Vorlanthe resembles VORLANTHE, Dreskomir on the list \"Fictional sample list\" (similarity 1.00).","weight":0.9,"evidence":{"side":"beneficiary","name":"Dreskomir Vorlanthe","listed_name":"VORLANTHE, Dreskomir","entry_id":"900001","list":"Fictional sample list","similarity":1.0,"transaction_ids":["L1"]}}],"regulatory_snippets":[{"rule_id":"sanctions_match","id":"fatf-r6","text":"Summary: Once a person or body is designated under the UN''s terrorism sanctions, or nationally under resolution 1373, countries must see that its assets are frozen straight away and that no funds reach it. Other sanctions programmes rest on their own laws.","jurisdiction":"FATF","section":"FATF Recommendations (February 2025 edition), Recommendation 6","source_url":"https://eurasiangroup.org/files/uploads/files/FATF_Recommendations_2025_eng.pdf","date":"2026-12-25","kind":"summary","ethos_version":"1.0.0"},{"rule_id":"sanctions_match","id":"ethos-confirm-a-sanctions-match-first","text":"A similar name is not an identity. Escalate a match against a sanctions list at once, and compare birth date, nationality and identifiers. Another system''s screening flag is a weaker signal: find out what it matched.","jurisdiction":"internal","section":"Compliance ethos 1.0.0, Confirm a sanctions match first","source_url":null,"date":"2026-12-25","kind":"ethos","ethos_version":"1.0.0"},{"rule_id":"sanctions_match","id":"ethos-decide-and-write-down-why","text":"A person, not a score, decides to hold a payment or close an alert. Record who decided, when and on what evidence, and read the source of a summarised rule before relying on it.","jurisdiction":"internal","section":"Compliance ethos 1.0.0, Decide, and write down why","source_url":null,"date":"2026-12-25","kind":"ethos","ethos_version":"1.0.0"}],"rules_version":"2026.12.1","ethos_version":"1.0.0","id":"425a6b7708b148798a9e05d81d14c32b","queue":"escalation","rationale_summary":"The beneficiary Dreskomir Vorlanthe resembles VORLANTHE, Dreskomir on the list \"Fictional sample list\" (similarity 1.00).","recommended_actions":["Hold further payments with the party until Compliance clears them.","Do not discuss this review with the customer."],"compliance_actions":["Verify the list match against date of birth, nationality and other identifiers.","Escalate to the money laundering reporting officer.","Decide without delay whether to file a suspicious transaction report, and record why."],"audience_summaries":{"front":"Selected for review: 1 transaction totalling USD 500.00 on 2025-03-02. Refer further instructions on these accounts to Compliance before acting on them. Do not discuss this review with the customer.","compliance":"High severity, score 0.90, under rules 2026.12.1: 1 transaction totalling USD 500.00 on 2025-03-02. The beneficiary Dreskomir Vorlanthe resembles VORLANTHE, Dreskomir on the list \"Fictional sample list\" (similarity 1.00).","legal":"Automated rules (sanctions_match) marked 1 transaction totalling USD 500.00 on 2025-03-02. Provisions to consider, cited as summaries: FATF Recommendations (February 2025 edition), Recommendation 6 (FATF). Assess whether a duty to report suspicion arises, and preserve the records. This is an indicator, not a finding of wrongdoing or legal advice."},"ack":{"status":"acknowledged","acked_by":"desk-1","acked_at":"2026-06-03T06:00:00Z","closed_by":null,"closed_at":null,"note":"Asked for papers."},"related_alert_ids":[],"run_id":"7de95704249d4a9c976084820b7b213a","created_at":"2026-06-03T06:00:00Z","updated_at":"2026-06-03T06:00:00Z"}');
INSERT INTO public.aml_audit_log VALUES
	(1, 'default', '425a6b7708b148798a9e05d81d14c32b', '2026-06-03 06:00:00', 'sentinel', 'alert_created', 'Run 7de95704249d4a9c976084820b7b213a: 1 transaction added; high, score 0.90; rules: sanctions_match.'),
	(2, 'default', '425a6b7708b148798a9e05d81d14c32b', '2026-06-03 06:00:00', 'sentinel', 'escalated', 'To: escalation queue, webhook.'),
	(3, 'default', '425a6b7708b148798a9e05d81d14c32b', '2026-06-03 06:00:00', 'desk-1', 'acknowledged', 'Asked for papers.');
INSERT INTO public.aml_card_key VALUES
	('5ab8c392c2c54035a048aa6596dd415f0ce2e6f7c449b83e66f5d90f018993e5', NULL);
INSERT INTO public.aml_ingest_jobs VALUES
	('a28c847c-d6de-4b8e-9a0e-9603c063aa66', 'default', 'rows.csv', '2026-06-03 06:00:00', 3, 3, 0, 1, '["booking_datetime", "amount", "currency", "originator_account", "beneficiary_account", "transaction_id", "beneficiary_name"]', '[]', '\x789c6364800046341a0000480004', '\x1f8b0800c53d2e6b04ff8b36d551504acacfcfcecc4b8f4f492c492dc9cc4db55208c9c82c5600a2bcfc1285440590b89e4278516649aa422650a058a13235b14837373faf24433725b1524f0968485e6a596a118861082242835d40942388700211116061a5582e00fcf0c25172000000');
INSERT INTO public.aml_outbox VALUES
	('425a6b7708b148798a9e05d81d14c32b', 'webhook', 'default', 0, '2026-06-03 06:00:00');
INSERT INTO public.aml_runs VALUES
	('7de95704249d4a9c976084820b7b213a', 'default', '2026-06-03 06:00:00', '{"run_id":"7de95704249d4a9c976084820b7b213a","status":"finished","selection":{"ingest_job_id":"a28c847c-d6de-4b8e-9a0e-9603c063aa66","transaction_ids":null,"window":null},"started_at":"2026-06-03T06:00:00Z","finished_at":"2026-06-03T06:00:00Z","rules_version":"2026.12.1","ethos_version":"1.0.0","transactions":3,"new_alerts":1,"extended_alerts":0,"withheld_alerts":0,"alert_ids":["425a6b7708b148798a9e05d81d14c32b"],"by_severity":{"low":0,"medium":0,"high":1},"citations_count":3,"rce_cache_hits":0,"rules":[{"rule_id":"large_amount","status":"ran","hits":0,"note":""},{"rule_id":"velocity","status":"ran","hits":0,"note":""},{"rule_id":"structuring","status":"ran","hits":0,"note":""},{"rule_id":"blacklisted_country","status":"skipped","hits":0,"note":"Did not run: no transaction has originator_country or beneficiary_country."},{"rule_id":"greylisted_country","status":"skipped","hits":0,"note":"Did not run: no transaction has originator_country or beneficiary_country."},{"rule_id":"sanctions_match","status":"ran","hits":1,"note":""},{"rule_id":"sanctions_flag","status":"skipped","hits":0,"note":"Did not run: no transaction has sanctions_screening."},{"rule_id":"round_trip","status":"ran","hits":0,"note":""},{"rule_id":"pass_through","status":"ran","hits":0,"note":""},{"rule_id":"fan_in","status":"ran","hits":0,"note":""},{"rule_id":"fan_out","status":"ran","hits":0,"note":""},{"rule_id":"pep","status":"skipped","hits":0,"note":"Did not run: no transaction has customer_is_pep."},{"rule_id":"kyc_overdue","status":"skipped","hits":0,"note":"Did not run: no transaction has kyc_due_date."},{"rule_id":"wire_details","status":"skipped","hits":0,"note":"Did not run: no transaction has swift_f50_present or swift_f59_present or travel_rule_complete."}],"errors":[],"trace":[{"agent":"transaction","status":"ok","decision":"Found 1 case among 3 transactions.","input":{"rules_version":"2026.12.1"},"output":{"transactions":3,"cases":1,"by_severity":{"high":1},"score":0.9,"rule_hits":[{"rule_id":"sanctions_match","hits":1}]},"duration_ms":1163.2},{"agent":"regulatory","status":"ok","decision":"Cited 3 passages for 1 case.","input":{"cases":1},"output":{"citations_count":3,"rce_cache_hits":0,"cited":["fatf-r6","ethos-confirm-a-sanctions-match-first","ethos-decide-and-write-down-why"]},"duration_ms":16.53},{"agent":"alert","status":"ok","decision":"Raised 1 alert and extended 0.","input":{"cases":1},"output":{"new_alerts":1,"extended_alerts":0,"withheld_alerts":0,"queues":{"escalation":1},"channels":["webhook"]},"duration_ms":72.26}]}');
INSERT INTO public.aml_transactions VALUES
	(1, 'default', 'Q1', '2025-03-01 09:00:00.000000', '42.1', 'USD', 42.1, 'Q-1', 'Q-2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'Corner Bakery', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 'default', 'L1', '2025-03-02 09:00:00.000000', '500', 'USD', 500, 'L-1', 'L-2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'Dreskomir Vorlanthe', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, 'default', 'C1', '2025-03-04 00:00:00.000000', '75', 'EUR', 79.17750000000001, 'card-gpjjjmhjghkrjamn-1111', 'Q-2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'கடை', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.bank_accounts VALUES
	('asha-savings', 'asha', 'Savings', 'asha@sandbox', 24929950),
	('vikram-savings', 'vikram', 'Savings', 'vikram@sandbox', 12070050),
	('clearing', NULL, 'Clearing', NULL, -62000000),
	('guest-juszqgyrzj-savings', 'guest-juszqgyrzj', 'Savings', NULL, 25000000);
INSERT INTO public.bank_customers VALUES
	('vikram', 'Vikram', 'scrypt$16384$8$1$e5f9ef2000e779d803c72e69bc411b32$a72217c64e6f58cbe3dca9bc25e794aa146c0421a9268c21b4946869de3085a33618a30499c8294e4cd6aa47bb45f22379371f7ec00ebb81953b9981baf6ea32', 0, NULL),
	('asha', 'Asha', 'scrypt$16384$8$1$e6769ed2aba282e6234af6ddf6252a4b$fbdce6012b49c9f0cdc4b34ed8695d7701d99549f29fd41c27098e1184c8ccad1986cf91570ff8e4822f139b7d26018b8e2fbbaef155effd8b7341b59209525b', 0, NULL),
	('guest-juszqgyrzj', 'guest', 'scrypt$16384$8$1$7aba16227781bc4fce9bf07cd22df3b4$5e0bc1767c206b7dd53b029dbc1ab8a4bee33020adc32e2b5d5ff8a0bb14d9a27ff126131299842406ab97b1d35aa9d2cce41fb3fa1b13d324829b056bf09110', 0, NULL);
INSERT INTO public.bank_feedback VALUES
	(1, 'asha', 'Quick', 5, '2026-06-03 06:00:00');
INSERT INTO public.bank_journal VALUES
	('asha-savings/opening', '2026-06-01', 'transfers', NULL),
	('asha-savings/2026-06-01/0', '2026-06-01', 'salary', NULL),
	('asha-savings/2026-06-01/9', '2026-06-01', 'groceries', NULL),
	('asha-savings/2026-06-01/15', '2026-06-01', 'transfers', NULL),
	('asha-savings/2026-06-02/10', '2026-06-02', 'dining', NULL),
	('asha-savings/2026-06-02/15', '2026-06-02', 'transfers', NULL),
	('vikram-savings/opening', '2026-06-01', 'transfers', NULL),
	('vikram-savings/2026-06-01/0', '2026-06-01', 'salary', NULL),
	('vikram-savings/2026-06-01/8', '2026-06-01', 'shopping', NULL),
	('pay_lchfkakvzebuujmehyzsarmo', '2026-06-03', 'transfers', 'UPI'),
	('guest-juszqgyrzj-savings/opening', '2026-06-01', 'transfers', NULL),
	('guest-juszqgyrzj-savings/2026-06-01/0', '2026-06-01', 'salary', NULL),
	('guest-juszqgyrzj-savings/2026-06-01/10', '2026-06-01', 'dining', NULL),
	('guest-juszqgyrzj-savings/2026-06-02/10', '2026-06-02', 'dining', NULL);
INSERT INTO public.bank_mandates VALUES
	(1, 'pay_erdhvaqzrggpejjvuasajlgx', 1, '2026-07-03', 0, NULL);
INSERT INTO public.bank_payees VALUES
	('asha', 'meena', 'Meena', 'meena@sandbox'),
	('asha', 'kiran1', 'Kiran1', 'kiran1@sandbox'),
	('asha', 'ravi.kumar', 'Ravi Kumar', 'ravi.kumar@sandbox'),
	('asha', 'ravi.shankar', 'Ravi Shankar', 'ravi.shankar@sandbox'),
	('asha', 'priya', 'Priya', 'priya@sandbox'),
	('asha', 'arjun', 'Arjun', 'arjun@sandbox'),
	('asha', 'lakshmi', 'Lakshmi', 'lakshmi@sandbox'),
	('asha', 'vikram', 'Vikram', 'vikram@sandbox'),
	('vikram', 'asha', 'Asha', 'asha@sandbox'),
	('vikram', 'deepa', 'Deepa', 'deepa@sandbox'),
	('vikram', 'imran', 'Imran', 'imran@sandbox'),
	('vikram', 'suresh', 'Suresh', 'suresh@sandbox'),
	('guest-juszqgyrzj', 'meena', 'Meena', 'meena@sandbox'),
	('guest-juszqgyrzj', 'kiran1', 'Kiran1', 'kiran1@sandbox'),
	('guest-juszqgyrzj', 'ravi.kumar', 'Ravi Kumar', 'ravi.kumar@sandbox'),
	('guest-juszqgyrzj', 'ravi.shankar', 'Ravi Shankar', 'ravi.shankar@sandbox'),
	('guest-juszqgyrzj', 'priya', 'Priya', 'priya@sandbox'),
	('guest-juszqgyrzj', 'arjun', 'Arjun', 'arjun@sandbox'),
	('guest-juszqgyrzj', 'lakshmi', 'Lakshmi', 'lakshmi@sandbox'),
	('guest-juszqgyrzj', 'vikram', 'Vikram', 'vikram@sandbox');
INSERT INTO public.bank_payments VALUES
	('pay_lchfkakvzebuujmehyzsarmo', 'asha', 'completed', 70050, 'Vikram', 'vikram@sandbox', 'UPI', 'வாடகை', NULL, '2026-06-03 06:05:00', '2026-06-03 06:00:00', 24929950),
	('pay_erdhvaqzrggpejjvuasajlgx', 'asha', 'completed', 19900, 'Meena', 'meena@sandbox', 'UPI', '', 'monthly', '2026-06-03 06:05:00', '2026-06-03 06:00:00', 24929950),
	('pay_dtsgtqraufglzqndjlwpzppy', 'asha', 'cancelled', 500, 'Kiran1', 'kiran1@sandbox', 'UPI', '', NULL, '2026-06-03 06:05:00', NULL, NULL),
	('pay_ayelghjevvmhcotkvfgecdyc', 'asha', 'pending', 50000, 'Meena', 'meena@sandbox', 'IMPS', '', NULL, '2026-06-03 06:05:00', NULL, NULL);
INSERT INTO public.bank_postings VALUES
	(1, 'asha-savings/opening', 'clearing', -17740800, 'Opening deposit'),
	(2, 'asha-savings/opening', 'asha-savings', 17740800, 'Opening deposit'),
	(3, 'asha-savings/2026-06-01/0', 'clearing', -7800000, 'Salary, Marina Software'),
	(4, 'asha-savings/2026-06-01/0', 'asha-savings', 7800000, 'Salary, Marina Software'),
	(5, 'asha-savings/2026-06-01/9', 'asha-savings', -178200, 'Ponni Stores'),
	(6, 'asha-savings/2026-06-01/9', 'clearing', 178200, 'Ponni Stores'),
	(7, 'asha-savings/2026-06-01/15', 'asha-savings', -182400, 'Kiran1'),
	(8, 'asha-savings/2026-06-01/15', 'clearing', 182400, 'Kiran1'),
	(9, 'asha-savings/2026-06-02/10', 'asha-savings', -37400, 'Tandoor Lane'),
	(10, 'asha-savings/2026-06-02/10', 'clearing', 37400, 'Tandoor Lane'),
	(11, 'asha-savings/2026-06-02/15', 'asha-savings', -142800, 'Ravi Shankar'),
	(12, 'asha-savings/2026-06-02/15', 'clearing', 142800, 'Ravi Shankar'),
	(13, 'vikram-savings/opening', 'clearing', -7488400, 'Opening deposit'),
	(14, 'vikram-savings/opening', 'vikram-savings', 7488400, 'Opening deposit'),
	(15, 'vikram-savings/2026-06-01/0', 'clearing', -4600000, 'Salary, Deccan Logistics'),
	(16, 'vikram-savings/2026-06-01/0', 'vikram-savings', 4600000, 'Salary, Deccan Logistics'),
	(17, 'vikram-savings/2026-06-01/8', 'vikram-savings', -88400, 'Gadget Bazaar'),
	(18, 'vikram-savings/2026-06-01/8', 'clearing', 88400, 'Gadget Bazaar'),
	(19, 'pay_lchfkakvzebuujmehyzsarmo', 'asha-savings', -70050, 'Vikram (UPI, வாடகை)'),
	(20, 'pay_lchfkakvzebuujmehyzsarmo', 'vikram-savings', 70050, 'Asha (UPI, வாடகை)'),
	(21, 'guest-juszqgyrzj-savings/opening', 'clearing', -17324700, 'Opening deposit'),
	(22, 'guest-juszqgyrzj-savings/opening', 'guest-juszqgyrzj-savings', 17324700, 'Opening deposit'),
	(23, 'guest-juszqgyrzj-savings/2026-06-01/0', 'clearing', -7800000, 'Salary, Marina Software'),
	(24, 'guest-juszqgyrzj-savings/2026-06-01/0', 'guest-juszqgyrzj-savings', 7800000, 'Salary, Marina Software'),
	(25, 'guest-juszqgyrzj-savings/2026-06-01/10', 'guest-juszqgyrzj-savings', -105900, 'Banana Leaf Mess'),
	(26, 'guest-juszqgyrzj-savings/2026-06-01/10', 'clearing', 105900, 'Banana Leaf Mess'),
	(27, 'guest-juszqgyrzj-savings/2026-06-02/10', 'guest-juszqgyrzj-savings', -18800, 'Banana Leaf Mess'),
	(28, 'guest-juszqgyrzj-savings/2026-06-02/10', 'clearing', 18800, 'Banana Leaf Mess');
INSERT INTO public.bank_reminders VALUES
	(1, 'asha', 'किराया', '2026-07-01');
INSERT INTO public.checkpoint_blobs VALUES
	('5637f723670aac32d00aa89e88f00df03866aec5a33236c005428797ea40b058', '', 'conversation', '00000000000000000000000000000006.0.3229536399289201', 'msgpack', '\x86a86c616e6775616765a2656ea77061796d656e748ba662795f757069c2a9726563757272696e67c2a57061796565a54d65656e61a67570695f6964c0aa63616e6469646174657390a6616d6f756e74a3353030a96672657175656e6379c0a46e6f7465a0aa7061796d656e745f6964bc7061795f6179656c67686a6576766d68636f746b7666676563647963a5656e646564c0a661736964657300a86d656d6f7269657381a762616e6b696e6780ac6c6173745f737065616b6572a762616e6b696e67a561736b6564c3a965786368616e67657391da01987b226d657373616765223a2253656e642035303020746f204d65656e61222c22726573706f6e7365223a22526561647920746f2073656e6420e282b935303020746f204d65656e612e20456e74657220796f75722050494e206f6e2074686520636f6e6669726d6174696f6e20636172642c206f722074656c6c206d65207768617420746f206368616e67652e222c22737472756374757265645f64617461223a7b2274797065223a227061796d656e745f636f6e6669726d6174696f6e222c227061796d656e745f6964223a227061795f6179656c67686a6576766d68636f746b7666676563647963222c22616d6f756e74223a223530302e3030222c227061796565223a224d65656e61222c227570695f6964223a226d65656e614073616e64626f78222c227261696c223a227472616e73666572222c226672657175656e6379223a6e756c6c2c22657870697265735f6174223a22323032362d30362d30335430363a30353a30302b30303a3030227d2c2273746174656d656e745f64617461223a6e756c6c2c227761726e696e6773223a5b5d7d');
INSERT INTO public.checkpoint_expiries VALUES
	('5637f723670aac32d00aa89e88f00df03866aec5a33236c005428797ea40b058', '2026-06-04 06:00:00+00');
INSERT INTO public.checkpoint_migrations VALUES
	(0),
	(1),
	(2),
	(3),
	(4),
	(5),
	(6),
	(7),
	(8),
	(9);
INSERT INTO public.checkpoints VALUES
	('5637f723670aac32d00aa89e88f00df03866aec5a33236c005428797ea40b058', '', '1f200497-020b-6b88-8004-f5736be5ae93', NULL, NULL, '{"v": 4, "id": "1f200497-020b-6b88-8004-f5736be5ae93", "ts": "2026-12-25T09:56:21.571367+00:00", "versions_seen": {"banking": {"branch:to:banking": "00000000000000000000000000000004.0.8565037905812002"}, "guard_in": {"branch:to:guard_in": "00000000000000000000000000000002.0.35077619783311675"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.20415231912393028"}, "guard_out": {"branch:to:guard_out": "00000000000000000000000000000005.0.21290681135120282"}, "supervisor": {"branch:to:supervisor": "00000000000000000000000000000003.0.6247687321205463"}}, "channel_values": {}, "channel_versions": {"turn": "00000000000000000000000000000004.0.8565037905812002", "reply": "00000000000000000000000000000005.0.21290681135120282", "trace": "00000000000000000000000000000006.0.3229536399289201", "answer": "00000000000000000000000000000006.0.3229536399289201", "__start__": "00000000000000000000000000000002.0.35077619783311675", "specialist": "00000000000000000000000000000004.0.8565037905812002", "conversation": "00000000000000000000000000000006.0.3229536399289201", "branch:to:banking": "00000000000000000000000000000005.0.21290681135120282", "branch:to:guard_in": "00000000000000000000000000000003.0.6247687321205463", "branch:to:guard_out": "00000000000000000000000000000006.0.3229536399289201", "branch:to:supervisor": "00000000000000000000000000000004.0.8565037905812002"}, "updated_channels": ["answer", "conversation", "trace"]}', '{"step": 4, "source": "loop", "parents": {}}');
SELECT pg_catalog.setval('public.aml_audit_log_id_seq', 3, true);
SELECT pg_catalog.setval('public.bank_feedback_id_seq', 1, true);
SELECT pg_catalog.setval('public.bank_mandates_id_seq', 1, true);
SELECT pg_catalog.setval('public.bank_postings_id_seq', 28, true);
SELECT pg_catalog.setval('public.bank_reminders_id_seq', 1, true);
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT access_keys_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.access_keys
    ADD CONSTRAINT access_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.access_sign_ins
    ADD CONSTRAINT access_sign_ins_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.aml_alert_transactions
    ADD CONSTRAINT aml_alert_transactions_pkey PRIMARY KEY (org, transaction_id, alert_id);
ALTER TABLE ONLY public.aml_alerts
    ADD CONSTRAINT aml_alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.aml_audit_log
    ADD CONSTRAINT aml_audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.aml_card_key
    ADD CONSTRAINT aml_card_key_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.aml_ingest_jobs
    ADD CONSTRAINT aml_ingest_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.aml_outbox
    ADD CONSTRAINT aml_outbox_pkey PRIMARY KEY (alert_id, channel);
ALTER TABLE ONLY public.aml_runs
    ADD CONSTRAINT aml_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.aml_transactions
    ADD CONSTRAINT aml_stored_once UNIQUE (org, transaction_id);
ALTER TABLE ONLY public.aml_transactions
    ADD CONSTRAINT aml_transactions_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.bank_accounts
    ADD CONSTRAINT bank_accounts_customer_id_key UNIQUE (customer_id);
ALTER TABLE ONLY public.bank_accounts
    ADD CONSTRAINT bank_accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_accounts
    ADD CONSTRAINT bank_accounts_upi_id_key UNIQUE (upi_id);
ALTER TABLE ONLY public.bank_customers
    ADD CONSTRAINT bank_customers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_feedback
    ADD CONSTRAINT bank_feedback_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_journal
    ADD CONSTRAINT bank_journal_pkey PRIMARY KEY (reference);
ALTER TABLE ONLY public.bank_mandates
    ADD CONSTRAINT bank_mandates_payment_id_key UNIQUE (payment_id);
ALTER TABLE ONLY public.bank_mandates
    ADD CONSTRAINT bank_mandates_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_payees
    ADD CONSTRAINT bank_payees_pkey PRIMARY KEY (customer_id, id);
ALTER TABLE ONLY public.bank_payments
    ADD CONSTRAINT bank_payments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_postings
    ADD CONSTRAINT bank_postings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bank_reminders
    ADD CONSTRAINT bank_reminders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.checkpoint_blobs
    ADD CONSTRAINT checkpoint_blobs_pkey PRIMARY KEY (thread_id, checkpoint_ns, channel, version);
ALTER TABLE ONLY public.checkpoint_expiries
    ADD CONSTRAINT checkpoint_expiries_pkey PRIMARY KEY (thread_id);
ALTER TABLE ONLY public.checkpoint_migrations
    ADD CONSTRAINT checkpoint_migrations_pkey PRIMARY KEY (v);
ALTER TABLE ONLY public.checkpoint_writes
    ADD CONSTRAINT checkpoint_writes_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id, task_id, idx);
ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id);
ALTER TABLE ONLY public.bank_postings
    ADD CONSTRAINT posted_once UNIQUE (reference, account_id);
CREATE INDEX aml_alerts_queue ON public.aml_alerts USING btree (org, rank, score);
CREATE INDEX checkpoint_blobs_thread_id_idx ON public.checkpoint_blobs USING btree (thread_id);
CREATE INDEX checkpoint_expiries_due ON public.checkpoint_expiries USING btree (due);
CREATE INDEX checkpoint_writes_thread_id_idx ON public.checkpoint_writes USING btree (thread_id);
CREATE INDEX checkpoints_thread_id_idx ON public.checkpoints USING btree (thread_id);
CREATE INDEX ix_access_sign_ins_expires_at ON public.access_sign_ins USING btree (expires_at);
CREATE INDEX ix_aml_audit_log_alert_id ON public.aml_audit_log USING btree (alert_id);
CREATE INDEX ix_aml_outbox_due_at ON public.aml_outbox USING btree (due_at);
CREATE INDEX ix_aml_runs_started_at ON public.aml_runs USING btree (started_at);
CREATE INDEX ix_bank_journal_day ON public.bank_journal USING btree (day);
CREATE INDEX ix_bank_payments_customer_id ON public.bank_payments USING btree (customer_id);
CREATE INDEX ix_bank_postings_account_id ON public.bank_postings USING btree (account_id);
CREATE INDEX ix_bank_reminders_customer_id ON public.bank_reminders USING btree (customer_id);
CREATE TRIGGER aml_audit_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.aml_audit_log FOR EACH STATEMENT EXECUTE FUNCTION public.aml_audit_refuse();
ALTER TABLE ONLY public.access_sign_ins
    ADD CONSTRAINT access_sign_ins_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.access_keys(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.aml_alert_transactions
    ADD CONSTRAINT aml_alert_transactions_alert_id_fkey FOREIGN KEY (alert_id) REFERENCES public.aml_alerts(id);
ALTER TABLE ONLY public.aml_audit_log
    ADD CONSTRAINT aml_audit_log_alert_id_fkey FOREIGN KEY (alert_id) REFERENCES public.aml_alerts(id);
ALTER TABLE ONLY public.aml_outbox
    ADD CONSTRAINT aml_outbox_alert_id_fkey FOREIGN KEY (alert_id) REFERENCES public.aml_alerts(id);
ALTER TABLE ONLY public.bank_accounts
    ADD CONSTRAINT bank_accounts_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.bank_customers(id);
ALTER TABLE ONLY public.bank_mandates
    ADD CONSTRAINT bank_mandates_payment_id_fkey FOREIGN KEY (payment_id) REFERENCES public.bank_payments(id);
ALTER TABLE ONLY public.bank_payees
    ADD CONSTRAINT bank_payees_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.bank_customers(id);
ALTER TABLE ONLY public.bank_payments
    ADD CONSTRAINT bank_payments_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.bank_customers(id);
ALTER TABLE ONLY public.bank_postings
    ADD CONSTRAINT bank_postings_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.bank_accounts(id);
ALTER TABLE ONLY public.bank_postings
    ADD CONSTRAINT bank_postings_reference_fkey FOREIGN KEY (reference) REFERENCES public.bank_journal(reference);
ALTER TABLE ONLY public.bank_reminders
    ADD CONSTRAINT bank_reminders_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES public.bank_customers(id);

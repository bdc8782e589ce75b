BEGIN TRANSACTION;
CREATE TABLE access_keys (
	id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	customer VARCHAR, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	revoked_at DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "access_keys" VALUES('zhtvyzdcmp','e78516317a0d044b35e3457cd3093fd5b47e38a7beab02b2e1a6d45029a78693','desk-1','analyst','default',NULL,'2026-06-03 06:00:00.000000',NULL,NULL);
INSERT INTO "access_keys" VALUES('rluzzaqvua','94f51ecaa518ffb2b883624f8f38e79632d00a220350880f7c1c6fd5458a03d8','guest','customer','default','guest-lwbfgykpqv','2026-06-03 06:00:00.000000',NULL,'2026-06-03 06:00:00.000000');
CREATE TABLE access_sign_ins (
	digest VARCHAR NOT NULL, 
	key_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(key_id) REFERENCES access_keys (id) ON DELETE CASCADE
);
INSERT INTO "access_sign_ins" VALUES('7bcb113c8d0b0955498f10e46ea1991597721453688733a872dd170ace58147c','zhtvyzdcmp','2026-06-03 18:00:00.000000');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('ingest_0002');
INSERT INTO "alembic_version" VALUES('alerts_0001');
INSERT INTO "alembic_version" VALUES('bank_0001');
INSERT INTO "alembic_version" VALUES('access_0001');
CREATE TABLE aml_alert_transactions (
	org VARCHAR NOT NULL, 
	transaction_id VARCHAR NOT NULL, 
	alert_id VARCHAR NOT NULL, 
	PRIMARY KEY (org, transaction_id, alert_id), 
	FOREIGN KEY(alert_id) REFERENCES aml_alerts (id)
);
INSERT INTO "aml_alert_transactions" VALUES('default','L1','91b8051c21b6480684447c1a21af26b4');
CREATE TABLE aml_alerts (
	id VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	rank INTEGER NOT NULL, 
	score FLOAT NOT NULL, 
	status VARCHAR NOT NULL, 
	classifications VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	search_text TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "aml_alerts" VALUES('91b8051c21b6480684447c1a21af26b4','default',2,0.9,'acknowledged','sanctions','2025-03-02','91b8051c21b6480684447c1a21af26b4
l-1
the beneficiary dreskomir vorlanthe resembles vorlanthe, dreskomir on the list "fictional sample list" (similarity 1.00).
sanctions_match
l1','{"transaction_id":"L1","transaction_ids":["L1"],"customer_id":"L-1","score":0.9,"severity":"high","critical":true,"classifications":["sanctions"],"jurisdictions":[],"total_usd":500.0,"first_transaction_at":"2025-03-02T09:00:00Z","last_transaction_at":"2025-03-02T09:00:00Z","rule_hits":[{"rule_id":"sanctions_match","rationale":"The beneficiary Dreskomir Vorlanthe resembles VORLANTHE, Dreskomir on the list \"Fictional sample list\" (similarity 1.00).","weight":0.9,"evidence":{"side":"beneficiary","name":"Dreskomir Vorlanthe","listed_name":"VORLANTHE, Dreskomir","entry_id":"900001","list":"Fictional sample list","similarity":1.0,"transaction_ids":["L1"]}}],"regulatory_snippets":[{"rule_id":"sanctions_match","id":"fatf-r6","text":"Summary: Once a person or body is designated under the UN''s terrorism sanctions, or nationally under resolution 1373, countries must see that its assets are frozen straight away and that no funds reach it. Other sanctions programmes rest on their own laws.","jurisdiction":"FATF","section":"FATF Recommendations (February 2025 edition), Recommendation 6","source_url":"https://eurasiangroup.org/files/uploads/files/FATF_Recommendations_2025_eng.pdf","date":"2026-12-25","kind":"summary","ethos_version":"1.0.0"},{"rule_id":"sanctions_match","id":"ethos-confirm-a-sanctions-match-first","text":"A similar name is not an identity. Escalate a match against a sanctions list at once, and compare birth date, nationality and identifiers. Another system''s screening flag is a weaker signal: find out what it matched.","jurisdiction":"internal","section":"Compliance ethos 1.0.0, Confirm a sanctions match first","source_url":null,"date":"2026-12-25","kind":"ethos","ethos_version":"1.0.0"},{"rule_id":"sanctions_match","id":"ethos-decide-and-write-down-why","text":"A person, not a score, decides to hold a payment or close an alert. Record who decided, when and on what evidence, and read the source of a summarised rule before relying on it.","jurisdiction":"internal","section":"Compliance ethos 1.0.0, Decide, and write down why","source_url":null,"date":"2026-12-25","kind":"ethos","ethos_version":"1.0.0"}],"rules_version":"2026.12.1","ethos_version":"1.0.0","id":"91b8051c21b6480684447c1a21af26b4","queue":"escalation","rationale_summary":"The beneficiary Dreskomir Vorlanthe resembles VORLANTHE, Dreskomir on the list \"Fictional sample list\" (similarity 1.00).","recommended_actions":["Hold further payments with the party until Compliance clears them.","Do not discuss this review with the customer."],"compliance_actions":["Verify the list match against date of birth, nationality and other identifiers.","Escalate to the money laundering reporting officer.","Decide without delay whether to file a suspicious transaction report, and record why."],"audience_summaries":{"front":"Selected for review: 1 transaction totalling USD 500.00 on 2025-03-02. Refer further instructions on these accounts to Compliance before acting on them. Do not discuss this review with the customer.","compliance":"High severity, score 0.90, under rules 2026.12.1: 1 transaction totalling USD 500.00 on 2025-03-02. The beneficiary Dreskomir Vorlanthe resembles VORLANTHE, Dreskomir on the list \"Fictional sample list\" (similarity 1.00).","legal":"Automated rules (sanctions_match) marked 1 transaction totalling USD 500.00 on 2025-03-02. Provisions to consider, cited as summaries: FATF Recommendations (February 2025 edition), Recommendation 6 (FATF). Assess whether a duty to report suspicion arises, and preserve the records. This is an indicator, not a finding of wrongdoing or legal advice."},"ack":{"status":"acknowledged","acked_by":"desk-1","acked_at":"2026-06-03T06:00:00Z","closed_by":null,"closed_at":null,"note":"Asked for papers."},"related_alert_ids":[],"run_id":"932a2270b225477f82046a952cf18fc0","created_at":"2026-06-03T06:00:00Z","updated_at":"2026-06-03T06:00:00Z"}');
CREATE TABLE aml_audit_log (
	id INTEGER NOT NULL, 
	org VARCHAR NOT NULL, 
	alert_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	who VARCHAR NOT NULL, 
	event VARCHAR NOT NULL, 
	note TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(alert_id) REFERENCES aml_alerts (id)
);
INSERT INTO "aml_audit_log" VALUES(1,'default','91b8051c21b6480684447c1a21af26b4','2026-06-03 06:00:00.000000','sentinel','alert_created','Run 932a2270b225477f82046a952cf18fc0: 1 transaction added; high, score 0.90; rules: sanctions_match.');
INSERT INTO "aml_audit_log" VALUES(2,'default','91b8051c21b6480684447c1a21af26b4','2026-06-03 06:00:00.000000','sentinel','escalated','To: escalation queue, webhook.');
INSERT INTO "aml_audit_log" VALUES(3,'default','91b8051c21b6480684447c1a21af26b4','2026-06-03 06:00:00.000000','desk-1','acknowledged','Asked for papers.');
CREATE TABLE aml_card_key (
	fingerprint VARCHAR NOT NULL, 
	secret BLOB, 
	PRIMARY KEY (fingerprint)
);
CREATE TABLE aml_ingest_jobs (
	id VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	last_number INTEGER NOT NULL, 
	accepted INTEGER NOT NULL, 
	duplicates INTEGER NOT NULL, 
	rejected INTEGER NOT NULL, 
	fields JSON NOT NULL, 
	notices JSON NOT NULL, 
	members BLOB NOT NULL, 
	rejected_rows BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "aml_ingest_jobs" VALUES('53602102-d94a-435d-a5ab-a2162f306806','default','rows.csv','2026-06-03 06:00:00.000000',3,3,0,1,'["booking_datetime", "amount", "currency", "originator_account", "beneficiary_account", "transaction_id", "beneficiary_name"]','[]',X'789C6364800046341A0000480004',X'1F8B0800B73D2E6B04FF8B36D551504ACACFCFCECC4B8F4F492C492DC9CC4DB55208C9C82C5600A2BCFC1285440590B89E4278516649AA422650A058A13235B14837373FAF24433725B1524F0968485E6A596A118861082242835D40942388700211116061A5582E00FCF0C25172000000');
CREATE TABLE aml_outbox (
	alert_id VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME, 
	PRIMARY KEY (alert_id, channel), 
	FOREIGN KEY(alert_id) REFERENCES aml_alerts (id)
);
INSERT INTO "aml_outbox" VALUES('91b8051c21b6480684447c1a21af26b4','webhook','default',0,'2026-06-03 06:00:00.000000');
CREATE TABLE aml_runs (
	id VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	summary TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "aml_runs" VALUES('932a2270b225477f82046a952cf18fc0','default','2026-06-03 06:00:00.000000','{"run_id":"932a2270b225477f82046a952cf18fc0","status":"finished","selection":{"ingest_job_id":"53602102-d94a-435d-a5ab-a2162f306806","transaction_ids":null,"window":null},"started_at":"2026-06-03T06:00:00Z","finished_at":"2026-06-03T06:00:00Z","rules_version":"2026.12.1","ethos_version":"1.0.0","transactions":3,"new_alerts":1,"extended_alerts":0,"withheld_alerts":0,"alert_ids":["91b8051c21b6480684447c1a21af26b4"],"by_severity":{"low":0,"medium":0,"high":1},"citations_count":3,"rce_cache_hits":0,"rules":[{"rule_id":"large_amount","status":"ran","hits":0,"note":""},{"rule_id":"velocity","status":"ran","hits":0,"note":""},{"rule_id":"structuring","status":"ran","hits":0,"note":""},{"rule_id":"blacklisted_country","status":"skipped","hits":0,"note":"Did not run: no transaction has originator_country or beneficiary_country."},{"rule_id":"greylisted_country","status":"skipped","hits":0,"note":"Did not run: no transaction has originator_country or beneficiary_country."},{"rule_id":"sanctions_match","status":"ran","hits":1,"note":""},{"rule_id":"sanctions_flag","status":"skipped","hits":0,"note":"Did not run: no transaction has sanctions_screening."},{"rule_id":"round_trip","status":"ran","hits":0,"note":""},{"rule_id":"pass_through","status":"ran","hits":0,"note":""},{"rule_id":"fan_in","status":"ran","hits":0,"note":""},{"rule_id":"fan_out","status":"ran","hits":0,"note":""},{"rule_id":"pep","status":"skipped","hits":0,"note":"Did not run: no transaction has customer_is_pep."},{"rule_id":"kyc_overdue","status":"skipped","hits":0,"note":"Did not run: no transaction has kyc_due_date."},{"rule_id":"wire_details","status":"skipped","hits":0,"note":"Did not run: no transaction has swift_f50_present or swift_f59_present or travel_rule_complete."}],"errors":[],"trace":[{"agent":"transaction","status":"ok","decision":"Found 1 case among 3 transactions.","input":{"rules_version":"2026.12.1"},"output":{"transactions":3,"cases":1,"by_severity":{"high":1},"score":0.9,"rule_hits":[{"rule_id":"sanctions_match","hits":1}]},"duration_ms":1522.58},{"agent":"regulatory","status":"ok","decision":"Cited 3 passages for 1 case.","input":{"cases":1},"output":{"citations_count":3,"rce_cache_hits":0,"cited":["fatf-r6","ethos-confirm-a-sanctions-match-first","ethos-decide-and-write-down-why"]},"duration_ms":5132.72},{"agent":"alert","status":"ok","decision":"Raised 1 alert and extended 0.","input":{"cases":1},"output":{"new_alerts":1,"extended_alerts":0,"withheld_alerts":0,"queues":{"escalation":1},"channels":["webhook"]},"duration_ms":104.19}]}');
CREATE TABLE aml_transactions (
	number INTEGER NOT NULL, 
	org VARCHAR NOT NULL, 
	transaction_id VARCHAR NOT NULL, 
	booking_datetime VARCHAR NOT NULL, 
	amount VARCHAR NOT NULL, 
	currency VARCHAR NOT NULL, 
	amount_usd DOUBLE, 
	originator_account VARCHAR NOT NULL, 
	beneficiary_account VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	beneficiary_customer_id VARCHAR, 
	channel VARCHAR, 
	product_type VARCHAR, 
	booking_jurisdiction VARCHAR, 
	regulator VARCHAR, 
	originator_name VARCHAR, 
	beneficiary_name VARCHAR, 
	originator_country VARCHAR, 
	beneficiary_country VARCHAR, 
	customer_risk_rating VARCHAR, 
	customer_is_pep SMALLINT, 
	kyc_due_date VARCHAR, 
	edd_required SMALLINT, 
	edd_performed SMALLINT, 
	swift_mt VARCHAR, 
	swift_f50_present SMALLINT, 
	swift_f59_present SMALLINT, 
	travel_rule_complete SMALLINT, 
	sanctions_screening VARCHAR, 
	PRIMARY KEY (number), 
	CONSTRAINT aml_stored_once UNIQUE (org, transaction_id)
);
INSERT INTO "aml_transactions" VALUES(1,'default','Q1','2025-03-01 09:00:00.000000','42.1','USD',42.1,'Q-1','Q-2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Corner Bakery',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "aml_transactions" VALUES(2,'default','L1','2025-03-02 09:00:00.000000','500','USD',500.0,'L-1','L-2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'Dreskomir Vorlanthe',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "aml_transactions" VALUES(3,'default','C1','2025-03-04 00:00:00.000000','75','EUR',7.91775000000000090966e+01,'card-gpjjjmhjghkrjamn-1111','Q-2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'கடை',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE bank_accounts (
	id VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	name VARCHAR NOT NULL, 
	upi_id VARCHAR, 
	balance BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT no_overdraft CHECK (customer_id IS NULL OR balance >= 0), 
	UNIQUE (customer_id), 
	FOREIGN KEY(customer_id) REFERENCES bank_customers (id), 
	UNIQUE (upi_id)
);
INSERT INTO "bank_accounts" VALUES('clearing',NULL,'Clearing',NULL,-62000000);
INSERT INTO "bank_accounts" VALUES('asha-savings','asha','Savings','asha@sandbox',24929950);
INSERT INTO "bank_accounts" VALUES('vikram-savings','vikram','Savings','vikram@sandbox',12070050);
INSERT INTO "bank_accounts" VALUES('guest-lwbfgykpqv-savings','guest-lwbfgykpqv','Savings',NULL,25000000);
CREATE TABLE bank_customers (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	pin_hash VARCHAR NOT NULL, 
	wrong_pins INTEGER NOT NULL, 
	locked_until DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "bank_customers" VALUES('asha','Asha','scrypt$16384$8$1$99da30d206f32d76a33d63081b8dabba$592a8a8add77548f4ad843e338fe292e19b1f3fbb403be4a0f64a34afd29a3b6e600e0cf796f86751da4a5aeb929f9702f117f2fd5efebfbc69bff6e80285f98',0,NULL);
INSERT INTO "bank_customers" VALUES('vikram','Vikram','scrypt$16384$8$1$826d872025d1c6755004544f807ec75d$159c9e56f9891d1d08a38bfe51ec6ae7df0156b68a9b928ef138d7a593b3a0a9484bf8479e9ae816c09e50aa41f50c3fa4089b5765d69f5c6fb9ffcd7146eedb',0,NULL);
INSERT INTO "bank_customers" VALUES('guest-lwbfgykpqv','guest','scrypt$16384$8$1$eab88d0ddbd9038fb6cc9f50a1d822e6$42c865707b356f0fc56675d4ee11eeb82a9cb233afa8c28dbaf550888ddbf936adfb62297bf2c345d359ef0c5df5a574c68cadf0bb681345d92ee1c2ddb201e2',0,NULL);
CREATE TABLE bank_feedback (
	id INTEGER NOT NULL, 
	customer_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	rating INTEGER, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "bank_feedback" VALUES(1,'asha','Quick',5,'2026-06-03 06:00:00.000000');
CREATE TABLE bank_journal (
	reference VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	category VARCHAR NOT NULL, 
	network VARCHAR, 
	PRIMARY KEY (reference)
);
INSERT INTO "bank_journal" VALUES('asha-savings/opening','2026-06-01','transfers',NULL);
INSERT INTO "bank_journal" VALUES('asha-savings/2026-06-01/0','2026-06-01','salary',NULL);
INSERT INTO "bank_journal" VALUES('asha-savings/2026-06-01/9','2026-06-01','groceries',NULL);
INSERT INTO "bank_journal" VALUES('asha-savings/2026-06-01/15','2026-06-01','transfers',NULL);
INSERT INTO "bank_journal" VALUES('asha-savings/2026-06-02/10','2026-06-02','dining',NULL);
INSERT INTO "bank_journal" VALUES('asha-savings/2026-06-02/15','2026-06-02','transfers',NULL);
INSERT INTO "bank_journal" VALUES('vikram-savings/opening','2026-06-01','transfers',NULL);
INSERT INTO "bank_journal" VALUES('vikram-savings/2026-06-01/0','2026-06-01','salary',NULL);
INSERT INTO "bank_journal" VALUES('vikram-savings/2026-06-01/8','2026-06-01','shopping',NULL);
INSERT INTO "bank_journal" VALUES('pay_qrldmuxaxbhuojdlkwewbwzx','2026-06-03','transfers','UPI');
INSERT INTO "bank_journal" VALUES('guest-lwbfgykpqv-savings/opening','2026-06-01','transfers',NULL);
INSERT INTO "bank_journal" VALUES('guest-lwbfgykpqv-savings/2026-06-01/0','2026-06-01','salary',NULL);
INSERT INTO "bank_journal" VALUES('guest-lwbfgykpqv-savings/2026-06-01/9','2026-06-01','groceries',NULL);
INSERT INTO "bank_journal" VALUES('guest-lwbfgykpqv-savings/2026-06-02/9','2026-06-02','groceries',NULL);
CREATE TABLE bank_mandates (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	payment_id VARCHAR NOT NULL, 
	instalment INTEGER NOT NULL, 
	next_due DATE NOT NULL, 
	missed INTEGER NOT NULL, 
	revoked_at DATETIME, 
	UNIQUE (payment_id), 
	FOREIGN KEY(payment_id) REFERENCES bank_payments (id)
);
INSERT INTO "bank_mandates" VALUES(1,'pay_ohhuigtbuzonpycqwlwenlms',1,'2026-07-03',0,NULL);
CREATE TABLE bank_payees (
	customer_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	upi_id VARCHAR NOT NULL, 
	PRIMARY KEY (customer_id, id), 
	FOREIGN KEY(customer_id) REFERENCES bank_customers (id)
);
INSERT INTO "bank_payees" VALUES('asha','meena','Meena','meena@sandbox');
INSERT INTO "bank_payees" VALUES('asha','kiran1','Kiran1','kiran1@sandbox');
INSERT INTO "bank_payees" VALUES('asha','ravi.kumar','Ravi Kumar','ravi.kumar@sandbox');
INSERT INTO "bank_payees" VALUES('asha','ravi.shankar','Ravi Shankar','ravi.shankar@sandbox');
INSERT INTO "bank_payees" VALUES('asha','priya','Priya','priya@sandbox');
INSERT INTO "bank_payees" VALUES('asha','arjun','Arjun','arjun@sandbox');
INSERT INTO "bank_payees" VALUES('asha','lakshmi','Lakshmi','lakshmi@sandbox');
INSERT INTO "bank_payees" VALUES('asha','vikram','Vikram','vikram@sandbox');
INSERT INTO "bank_payees" VALUES('vikram','asha','Asha','asha@sandbox');
INSERT INTO "bank_payees" VALUES('vikram','deepa','Deepa','deepa@sandbox');
INSERT INTO "bank_payees" VALUES('vikram','imran','Imran','imran@sandbox');
INSERT INTO "bank_payees" VALUES('vikram','suresh','Suresh','suresh@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','meena','Meena','meena@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','kiran1','Kiran1','kiran1@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','ravi.kumar','Ravi Kumar','ravi.kumar@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','ravi.shankar','Ravi Shankar','ravi.shankar@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','priya','Priya','priya@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','arjun','Arjun','arjun@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','lakshmi','Lakshmi','lakshmi@sandbox');
INSERT INTO "bank_payees" VALUES('guest-lwbfgykpqv','vikram','Vikram','vikram@sandbox');
CREATE TABLE bank_payments (
	id VARCHAR NOT NULL, 
	customer_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	amount BIGINT NOT NULL, 
	payee VARCHAR NOT NULL, 
	upi_id VARCHAR NOT NULL, 
	network VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	frequency VARCHAR, 
	expires_at DATETIME NOT NULL, 
	completed_at DATETIME, 
	balance_after BIGINT, 
	PRIMARY KEY (id), 
	CONSTRAINT positive_amount CHECK (amount > 0), 
	CONSTRAINT known_status CHECK (status IN ('pending', 'completed', 'cancelled')), 
	FOREIGN KEY(customer_id) REFERENCES bank_customers (id)
);
INSERT INTO "bank_payments" VALUES('pay_qrldmuxaxbhuojdlkwewbwzx','asha','completed',70050,'Vikram','vikram@sandbox','UPI','வாடகை',NULL,'2026-06-03 06:05:00.000000','2026-06-03 06:00:00.000000',24929950);
INSERT INTO "bank_payments" VALUES('pay_ohhuigtbuzonpycqwlwenlms','asha','completed',19900,'Meena','meena@sandbox','UPI','','monthly','2026-06-03 06:05:00.000000','2026-06-03 06:00:00.000000',24929950);
INSERT INTO "bank_payments" VALUES('pay_vimljpncysqffwagkkfiqtaz','asha','cancelled',500,'Kiran1','kiran1@sandbox','UPI','',NULL,'2026-06-03 06:05:00.000000',NULL,NULL);
INSERT INTO "bank_payments" VALUES('pay_xlcvdredtjktdgjfbvaqxnnq','asha','pending',50000,'Meena','meena@sandbox','IMPS','',NULL,'2026-06-03 06:05:00.000000',NULL,NULL);
CREATE TABLE bank_postings (
	id INTEGER NOT NULL, 
	reference VARCHAR NOT NULL, 
	account_id VARCHAR NOT NULL, 
	amount BIGINT NOT NULL, 
	description VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT posted_once UNIQUE (reference, account_id), 
	CONSTRAINT moves_money CHECK (amount <> 0), 
	FOREIGN KEY(reference) REFERENCES bank_journal (reference), 
	FOREIGN KEY(account_id) REFERENCES bank_accounts (id)
);
INSERT INTO "bank_postings" VALUES(1,'asha-savings/opening','clearing',-17740800,'Opening deposit');
INSERT INTO "bank_postings" VALUES(2,'asha-savings/opening','asha-savings',17740800,'Opening deposit');
INSERT INTO "bank_postings" VALUES(3,'asha-savings/2026-06-01/0','clearing',-7800000,'Salary, Marina Software');
INSERT INTO "bank_postings" VALUES(4,'asha-savings/2026-06-01/0','asha-savings',7800000,'Salary, Marina Software');
INSERT INTO "bank_postings" VALUES(5,'asha-savings/2026-06-01/9','asha-savings',-178200,'Ponni Stores');
INSERT INTO "bank_postings" VALUES(6,'asha-savings/2026-06-01/9','clearing',178200,'Ponni Stores');
INSERT INTO "bank_postings" VALUES(7,'asha-savings/2026-06-01/15','asha-savings',-182400,'Kiran1');
INSERT INTO "bank_postings" VALUES(8,'asha-savings/2026-06-01/15','clearing',182400,'Kiran1');
INSERT INTO "bank_postings" VALUES(9,'asha-savings/2026-06-02/10','asha-savings',-37400,'Tandoor Lane');
INSERT INTO "bank_postings" VALUES(10,'asha-savings/2026-06-02/10','clearing',37400,'Tandoor Lane');
INSERT INTO "bank_postings" VALUES(11,'asha-savings/2026-06-02/15','asha-savings',-142800,'Ravi Shankar');
INSERT INTO "bank_postings" VALUES(12,'asha-savings/2026-06-02/15','clearing',142800,'Ravi Shankar');
INSERT INTO "bank_postings" VALUES(13,'vikram-savings/opening','clearing',-7488400,'Opening deposit');
INSERT INTO "bank_postings" VALUES(14,'vikram-savings/opening','vikram-savings',7488400,'Opening deposit');
INSERT INTO "bank_postings" VALUES(15,'vikram-savings/2026-06-01/0','clearing',-4600000,'Salary, Deccan Logistics');
INSERT INTO "bank_postings" VALUES(16,'vikram-savings/2026-06-01/0','vikram-savings',4600000,'Salary, Deccan Logistics');
INSERT INTO "bank_postings" VALUES(17,'vikram-savings/2026-06-01/8','vikram-savings',-88400,'Gadget Bazaar');
INSERT INTO "bank_postings" VALUES(18,'vikram-savings/2026-06-01/8','clearing',88400,'Gadget Bazaar');
INSERT INTO "bank_postings" VALUES(19,'pay_qrldmuxaxbhuojdlkwewbwzx','asha-savings',-70050,'Vikram (UPI, வாடகை)');
INSERT INTO "bank_postings" VALUES(20,'pay_qrldmuxaxbhuojdlkwewbwzx','vikram-savings',70050,'Asha (UPI, வாடகை)');
INSERT INTO "bank_postings" VALUES(21,'guest-lwbfgykpqv-savings/opening','clearing',-17305400,'Opening deposit');
INSERT INTO "bank_postings" VALUES(22,'guest-lwbfgykpqv-savings/opening','guest-lwbfgykpqv-savings',17305400,'Opening deposit');
INSERT INTO "bank_postings" VALUES(23,'guest-lwbfgykpqv-savings/2026-06-01/0','clearing',-7800000,'Salary, Marina Software');
INSERT INTO "bank_postings" VALUES(24,'guest-lwbfgykpqv-savings/2026-06-01/0','guest-lwbfgykpqv-savings',7800000,'Salary, Marina Software');
INSERT INTO "bank_postings" VALUES(25,'guest-lwbfgykpqv-savings/2026-06-01/9','guest-lwbfgykpqv-savings',-73100,'Ponni Stores');
INSERT INTO "bank_postings" VALUES(26,'guest-lwbfgykpqv-savings/2026-06-01/9','clearing',73100,'Ponni Stores');
INSERT INTO "bank_postings" VALUES(27,'guest-lwbfgykpqv-savings/2026-06-02/9','guest-lwbfgykpqv-savings',-32300,'Green Basket');
INSERT INTO "bank_postings" VALUES(28,'guest-lwbfgykpqv-savings/2026-06-02/9','clearing',32300,'Green Basket');
CREATE TABLE bank_reminders (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	customer_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	due DATE, 
	FOREIGN KEY(customer_id) REFERENCES bank_customers (id)
);
INSERT INTO "bank_reminders" VALUES(1,'asha','किराया','2026-07-01');
CREATE INDEX aml_alerts_queue ON aml_alerts (org, rank, score);
CREATE INDEX ix_aml_audit_log_alert_id ON aml_audit_log (alert_id);
CREATE TRIGGER aml_audit_no_update BEFORE UPDATE ON aml_audit_log BEGIN SELECT RAISE(ABORT, 'The audit log is append-only'); END;
CREATE TRIGGER aml_audit_no_delete BEFORE DELETE ON aml_audit_log BEGIN SELECT RAISE(ABORT, 'The audit log is append-only'); END;
CREATE TRIGGER aml_audit_no_replace BEFORE INSERT ON aml_audit_log WHEN EXISTS (SELECT 1 FROM aml_audit_log WHERE id = NEW.id) BEGIN SELECT RAISE(ABORT, 'The audit log is append-only'); END;
CREATE INDEX ix_aml_outbox_due_at ON aml_outbox (due_at);
CREATE INDEX ix_aml_runs_started_at ON aml_runs (started_at);
CREATE INDEX ix_bank_journal_day ON bank_journal (day);
CREATE INDEX ix_bank_postings_account_id ON bank_postings (account_id);
CREATE INDEX ix_bank_payments_customer_id ON bank_payments (customer_id);
CREATE INDEX ix_bank_reminders_customer_id ON bank_reminders (customer_id);
CREATE INDEX ix_access_sign_ins_expires_at ON access_sign_ins (expires_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('bank_mandates',1);
INSERT INTO "sqlite_sequence" VALUES('bank_reminders',1);
COMMIT;

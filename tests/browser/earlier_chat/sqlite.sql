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
CREATE TABLE access_sign_ins (
	digest VARCHAR NOT NULL, 
	key_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(key_id) REFERENCES access_keys (id) ON DELETE CASCADE
);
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
CREATE TABLE aml_outbox (
	alert_id VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME, 
	PRIMARY KEY (alert_id, channel), 
	FOREIGN KEY(alert_id) REFERENCES aml_alerts (id)
);
CREATE TABLE aml_runs (
	id VARCHAR NOT NULL, 
	org VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	summary TEXT NOT NULL, 
	PRIMARY KEY (id)
);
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
INSERT INTO "bank_accounts" VALUES('clearing',NULL,'Clearing',NULL,-36950000);
INSERT INTO "bank_accounts" VALUES('asha-savings','asha','Savings','asha@sandbox',24950000);
INSERT INTO "bank_accounts" VALUES('vikram-savings','vikram','Savings','vikram@sandbox',12000000);
CREATE TABLE bank_customers (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	pin_hash VARCHAR NOT NULL, 
	wrong_pins INTEGER NOT NULL, 
	locked_until DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "bank_customers" VALUES('asha','Asha','scrypt$16384$8$1$150fdb460339f49a0c1d9344d16501c7$8a3c47bdad13da92ee7be8df45127b019fd18a48dfec9df6dd853c0641c00d9fddaeefc756e8e137fba290c2d1559c7241d9011c305c088154cdacea660da54d',0,NULL);
INSERT INTO "bank_customers" VALUES('vikram','Vikram','scrypt$16384$8$1$195e0a0669117a9919359feda5d0baf4$9efc29830f8bbc2fd63701b04bca95c3e68f3ee789d8182a3a001b801dffcd05cdb6e8dc90bbe6ed1947ab6cf00c86d6112a40b246cbfbb8fc17301aba268b5f',0,NULL);
CREATE TABLE bank_feedback (
	id INTEGER NOT NULL, 
	customer_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	rating INTEGER, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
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
INSERT INTO "bank_journal" VALUES('pay_tywdrcbfkjjqptpjgsbwwtgo','2026-06-03','transfers','IMPS');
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
INSERT INTO "bank_mandates" VALUES(1,'pay_txgopvkxlvqzyjsdqqnkqspd',1,'2026-07-03',0,NULL);
INSERT INTO "bank_mandates" VALUES(2,'pay_ichsaopcjrconvawvimmhtqz',1,'2026-06-10',0,NULL);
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
INSERT INTO "bank_payments" VALUES('pay_txgopvkxlvqzyjsdqqnkqspd','asha','completed',19900,'Meena','meena@sandbox','UPI','','monthly','2026-06-03 06:05:00.000000','2026-06-03 06:00:00.000000',25000000);
INSERT INTO "bank_payments" VALUES('pay_ichsaopcjrconvawvimmhtqz','asha','completed',5000,'Priya','priya@sandbox','UPI','','weekly','2026-06-03 06:05:00.000000','2026-06-03 06:00:00.000000',25000000);
INSERT INTO "bank_payments" VALUES('pay_tywdrcbfkjjqptpjgsbwwtgo','asha','completed',50000,'Meena','meena@sandbox','IMPS','',NULL,'2026-06-03 06:05:00.000000','2026-06-03 06:00:00.000000',24950000);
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
INSERT INTO "bank_postings" VALUES(19,'pay_tywdrcbfkjjqptpjgsbwwtgo','asha-savings',-50000,'Meena (IMPS)');
INSERT INTO "bank_postings" VALUES(20,'pay_tywdrcbfkjjqptpjgsbwwtgo','clearing',50000,'Asha (IMPS)');
CREATE TABLE bank_reminders (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	customer_id VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	due DATE, 
	FOREIGN KEY(customer_id) REFERENCES bank_customers (id)
);
INSERT INTO "bank_reminders" VALUES(1,'asha','pay the rent on 1 July','2026-07-01');
INSERT INTO "bank_reminders" VALUES(2,'asha','call Meena',NULL);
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
INSERT INTO "sqlite_sequence" VALUES('bank_mandates',2);
INSERT INTO "sqlite_sequence" VALUES('bank_reminders',2);
COMMIT;

"""The bank's tables. Money is in paise. A change here needs a revision in `migrations`."""

import sqlalchemy as sa

from services.database import UtcDateTime

metadata = sa.MetaData()

customers = sa.Table(
    "bank_customers",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("pin_hash", sa.String, nullable=False),
    sa.Column("wrong_pins", sa.Integer, nullable=False, default=0),
    sa.Column("locked_until", UtcDateTime),
)

# An account with no customer is the bank's own, and stands for the world outside.
# One with a customer and no UPI ID is a guest's.
accounts = sa.Table(
    "bank_accounts",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("customer_id", sa.String, sa.ForeignKey("bank_customers.id"), unique=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("upi_id", sa.String, unique=True),
    sa.Column("balance", sa.BigInteger, nullable=False, default=0),
    sa.CheckConstraint("customer_id IS NULL OR balance >= 0", name="no_overdraft"),
)

# The reference names the cause, such as a payment, so that one cause cannot be posted twice.
journal = sa.Table(
    "bank_journal",
    metadata,
    sa.Column("reference", sa.String, primary_key=True),
    sa.Column("day", sa.Date, nullable=False, index=True),
    sa.Column("category", sa.String, nullable=False),
    sa.Column("network", sa.String),
)

postings = sa.Table(
    "bank_postings",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("reference", sa.String, sa.ForeignKey("bank_journal.reference"), nullable=False),
    sa.Column(
        "account_id", sa.String, sa.ForeignKey("bank_accounts.id"), nullable=False, index=True
    ),
    sa.Column("amount", sa.BigInteger, nullable=False),
    sa.Column("description", sa.String, nullable=False),
    sa.UniqueConstraint("reference", "account_id", name="posted_once"),
    sa.CheckConstraint("amount <> 0", name="moves_money"),
)

payees = sa.Table(
    "bank_payees",
    metadata,
    sa.Column("customer_id", sa.String, sa.ForeignKey("bank_customers.id"), primary_key=True),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("upi_id", sa.String, nullable=False),
)

payments = sa.Table(
    "bank_payments",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column(
        "customer_id", sa.String, sa.ForeignKey("bank_customers.id"), nullable=False, index=True
    ),
    sa.Column("status", sa.String, nullable=False),
    sa.Column("amount", sa.BigInteger, nullable=False),
    sa.Column("payee", sa.String, nullable=False),
    sa.Column("upi_id", sa.String, nullable=False),
    sa.Column("network", sa.String, nullable=False),
    sa.Column("note", sa.String, nullable=False),
    sa.Column("frequency", sa.String),
    sa.Column("expires_at", UtcDateTime, nullable=False),
    sa.Column("completed_at", UtcDateTime),
    sa.Column("balance_after", sa.BigInteger),
    # A mandate with no first day starts one period after it is confirmed.
    sa.Column("first_due", sa.Date),
    sa.Column("last_due", sa.Date),
    sa.Column("day_of_month", sa.Integer),
    # A mandate's id. No foreign key, since mandates already refer to payments.
    sa.Column("replaces", sa.Integer),
    sa.CheckConstraint("amount > 0", name="positive_amount"),
    sa.CheckConstraint("status IN ('pending', 'completed', 'cancelled')", name="known_status"),
)

# A mandate's terms are those of the payment that the customer confirmed.
# It has finished when its `next_due` is after that payment's `last_due`.
mandates = sa.Table(
    "bank_mandates",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column(
        "payment_id", sa.String, sa.ForeignKey("bank_payments.id"), nullable=False, unique=True
    ),
    sa.Column("instalment", sa.Integer, nullable=False),
    sa.Column("next_due", sa.Date, nullable=False),
    sa.Column("missed", sa.Integer, nullable=False, default=0),
    sa.Column("revoked_at", UtcDateTime),
    sqlite_autoincrement=True,
)

reminders = sa.Table(
    "bank_reminders",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column(
        "customer_id", sa.String, sa.ForeignKey("bank_customers.id"), nullable=False, index=True
    ),
    sa.Column("text", sa.String, nullable=False),
    # The first day, if it repeats.
    sa.Column("due", sa.Date),
    sa.Column("every", sa.String),
    sa.Column("last_due", sa.Date),
    sa.Column("day_of_month", sa.Integer),
    # Counts up with each of a customer's deletions: two can share a time, but not a number.
    sa.Column("deletion", sa.Integer),
    sqlite_autoincrement=True,
)

# No foreign key: feedback outlives a reset of the customers.
feedback = sa.Table(
    "bank_feedback",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("customer_id", sa.String, nullable=False),
    sa.Column("text", sa.String, nullable=False),
    sa.Column("rating", sa.Integer),
    sa.Column("created_at", UtcDateTime, nullable=False),
)

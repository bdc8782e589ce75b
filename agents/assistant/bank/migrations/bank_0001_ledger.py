"""Create the sandbox bank."""

import sqlalchemy as sa
from alembic import op

revision = "bank_0001"
down_revision = None
branch_labels = ("bank",)


def upgrade() -> None:
    op.create_table(
        "bank_customers",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("pin_hash", sa.String, nullable=False),
        sa.Column("wrong_pins", sa.Integer, nullable=False),
        sa.Column("locked_until", sa.DateTime),
    )
    op.create_table(
        "bank_accounts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("customer_id", sa.String, sa.ForeignKey("bank_customers.id"), unique=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("upi_id", sa.String, unique=True),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.CheckConstraint("customer_id IS NULL OR balance >= 0", name="no_overdraft"),
    )
    op.create_table(
        "bank_journal",
        sa.Column("reference", sa.String, primary_key=True),
        sa.Column("day", sa.Date, nullable=False, index=True),
        sa.Column("category", sa.String, nullable=False),
        sa.Column("network", sa.String),
    )
    op.create_table(
        "bank_postings",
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
    op.create_table(
        "bank_payees",
        sa.Column("customer_id", sa.String, sa.ForeignKey("bank_customers.id"), primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("upi_id", sa.String, nullable=False),
    )
    op.create_table(
        "bank_payments",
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
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.Column("completed_at", sa.DateTime),
        sa.Column("balance_after", sa.BigInteger),
        sa.CheckConstraint("amount > 0", name="positive_amount"),
        sa.CheckConstraint("status IN ('pending', 'completed', 'cancelled')", name="known_status"),
    )
    op.create_table(
        "bank_mandates",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "payment_id", sa.String, sa.ForeignKey("bank_payments.id"), nullable=False, unique=True
        ),
        sa.Column("instalment", sa.Integer, nullable=False),
        sa.Column("next_due", sa.Date, nullable=False),
        sa.Column("missed", sa.Integer, nullable=False),
        sa.Column("revoked_at", sa.DateTime),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bank_reminders",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "customer_id", sa.String, sa.ForeignKey("bank_customers.id"), nullable=False, index=True
        ),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("due", sa.Date),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bank_feedback",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("customer_id", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("rating", sa.Integer),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )

"""Create the monitored transactions and their uploads."""

import sqlalchemy as sa
from alembic import op

revision = "ingest_0001"
down_revision = None
branch_labels = ("ingest",)


def upgrade() -> None:
    op.create_table(
        "aml_transactions",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("org", sa.String, nullable=False),
        sa.Column("transaction_id", sa.String, nullable=False),
        sa.Column("booking_datetime", sa.String, nullable=False),
        sa.Column("amount", sa.String, nullable=False),
        sa.Column("currency", sa.String, nullable=False),
        sa.Column("amount_usd", sa.Double),
        sa.Column("originator_account", sa.String, nullable=False),
        sa.Column("beneficiary_account", sa.String, nullable=False),
        sa.Column("customer_id", sa.String),
        sa.Column("beneficiary_customer_id", sa.String),
        sa.Column("channel", sa.String),
        sa.Column("product_type", sa.String),
        sa.Column("booking_jurisdiction", sa.String),
        sa.Column("regulator", sa.String),
        sa.Column("originator_name", sa.String),
        sa.Column("beneficiary_name", sa.String),
        sa.Column("originator_country", sa.String),
        sa.Column("beneficiary_country", sa.String),
        sa.Column("customer_risk_rating", sa.String),
        sa.Column("customer_is_pep", sa.SmallInteger),
        sa.Column("kyc_due_date", sa.String),
        sa.Column("edd_required", sa.SmallInteger),
        sa.Column("edd_performed", sa.SmallInteger),
        sa.Column("swift_mt", sa.String),
        sa.Column("swift_f50_present", sa.SmallInteger),
        sa.Column("swift_f59_present", sa.SmallInteger),
        sa.Column("travel_rule_complete", sa.SmallInteger),
        sa.Column("sanctions_screening", sa.String),
        sa.UniqueConstraint("org", "transaction_id", name="aml_stored_once"),
    )
    op.create_table(
        "aml_ingest_jobs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("org", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("last_number", sa.Integer, nullable=False),
        sa.Column("accepted", sa.Integer, nullable=False),
        sa.Column("duplicates", sa.Integer, nullable=False),
        sa.Column("rejected", sa.Integer, nullable=False),
        sa.Column("fields", sa.JSON, nullable=False),
        sa.Column("notices", sa.JSON, nullable=False),
        sa.Column("members", sa.LargeBinary, nullable=False),
        sa.Column("rejected_rows", sa.LargeBinary, nullable=False),
    )

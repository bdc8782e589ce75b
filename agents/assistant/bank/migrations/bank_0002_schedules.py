"""Give mandates and reminders a schedule, and let a deleted reminder be restored."""

import sqlalchemy as sa
from alembic import op

revision = "bank_0002"
down_revision = "bank_0001"


def upgrade() -> None:
    op.add_column("bank_payments", sa.Column("first_due", sa.Date))
    op.add_column("bank_payments", sa.Column("last_due", sa.Date))
    op.add_column("bank_payments", sa.Column("day_of_month", sa.Integer))
    op.add_column("bank_payments", sa.Column("replaces", sa.Integer))
    op.add_column("bank_reminders", sa.Column("every", sa.String))
    op.add_column("bank_reminders", sa.Column("last_due", sa.Date))
    op.add_column("bank_reminders", sa.Column("day_of_month", sa.Integer))
    op.add_column("bank_reminders", sa.Column("deletion", sa.Integer))

"""Create alerts, their audit log and outbox, and the record of runs."""

import sqlalchemy as sa
from alembic import op

revision = "alerts_0001"
down_revision = None
branch_labels = ("alerts",)

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'The audit log is append-only'); END"
_APPEND_ONLY = {
    "sqlite": [
        f"CREATE TRIGGER aml_audit_no_update BEFORE UPDATE ON aml_audit_log {_REFUSE}",
        f"CREATE TRIGGER aml_audit_no_delete BEFORE DELETE ON aml_audit_log {_REFUSE}",
        # REPLACE removes the old row without firing the trigger above.
        "CREATE TRIGGER aml_audit_no_replace BEFORE INSERT ON aml_audit_log "
        f"WHEN EXISTS (SELECT 1 FROM aml_audit_log WHERE id = NEW.id) {_REFUSE}",
    ],
    "postgresql": [
        "CREATE FUNCTION aml_audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "RAISE integrity_constraint_violation USING MESSAGE = 'The audit log is append-only'; "
        "END $$",
        "CREATE TRIGGER aml_audit_append_only BEFORE UPDATE OR DELETE OR TRUNCATE "
        "ON aml_audit_log FOR EACH STATEMENT EXECUTE FUNCTION aml_audit_refuse()",
    ],
}


def upgrade() -> None:
    op.create_table(
        "aml_alerts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("org", sa.String, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("classifications", sa.String, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("search_text", sa.Text, nullable=False),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Index("aml_alerts_queue", "org", "rank", "score"),
    )
    op.create_table(
        "aml_alert_transactions",
        sa.Column("org", sa.String, primary_key=True),
        sa.Column("transaction_id", sa.String, primary_key=True),
        sa.Column("alert_id", sa.String, sa.ForeignKey("aml_alerts.id"), primary_key=True),
    )
    op.create_table(
        "aml_audit_log",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("org", sa.String, nullable=False),
        sa.Column(
            "alert_id", sa.String, sa.ForeignKey("aml_alerts.id"), nullable=False, index=True
        ),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("who", sa.String, nullable=False),
        sa.Column("event", sa.String, nullable=False),
        sa.Column("note", sa.Text),
    )
    for statement in _APPEND_ONLY[op.get_bind().dialect.name]:
        op.execute(statement)
    op.create_table(
        "aml_outbox",
        sa.Column("alert_id", sa.String, sa.ForeignKey("aml_alerts.id"), primary_key=True),
        sa.Column("channel", sa.String, primary_key=True),
        sa.Column("org", sa.String, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime, index=True),
    )
    op.create_table(
        "aml_runs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("org", sa.String, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False, index=True),
        sa.Column("summary", sa.Text, nullable=False),
    )

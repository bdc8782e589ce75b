"""Let several servers agree on the key of the card tokens."""

import sqlalchemy as sa
from alembic import op

revision = "ingest_0002"
down_revision = "ingest_0001"


def upgrade() -> None:
    op.create_table(
        "aml_card_key",
        sa.Column("fingerprint", sa.String, primary_key=True),
        sa.Column("secret", sa.LargeBinary),
    )

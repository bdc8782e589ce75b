"""Keys and sign-ins, kept as digests. A change here needs a revision in `migrations`."""

import sqlalchemy as sa

from services.database import UtcDateTime

metadata = sa.MetaData()

# Only a visitor's key expires.
keys = sa.Table(
    "access_keys",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("digest", sa.String, nullable=False, unique=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("role", sa.String, nullable=False),
    sa.Column("org", sa.String, nullable=False),
    sa.Column("customer", sa.String),
    sa.Column("created_at", UtcDateTime, nullable=False),
    sa.Column("expires_at", UtcDateTime),
    sa.Column("revoked_at", UtcDateTime),
)

# A browser holds one of these in place of the key itself.
sign_ins = sa.Table(
    "access_sign_ins",
    metadata,
    sa.Column("digest", sa.String, primary_key=True),
    sa.Column(
        "key_id", sa.String, sa.ForeignKey("access_keys.id", ondelete="CASCADE"), nullable=False
    ),
    sa.Column("expires_at", UtcDateTime, nullable=False, index=True),
)

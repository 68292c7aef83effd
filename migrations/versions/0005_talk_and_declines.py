"""Each player's choice about talk, and how long a decline can be taken back."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("player", sa.Column("talk", sqlmodel.AutoString(), nullable=False, server_default="ask"))
    op.add_column("entrant", sa.Column("may_accept_until", sqlmodel.UTCDateTime(), nullable=True))

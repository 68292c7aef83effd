"""Record who wants brief mails, and what each player has had explained."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("player", sa.Column("brief", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("player", sa.Column("experience", sa.JSON(), nullable=True))

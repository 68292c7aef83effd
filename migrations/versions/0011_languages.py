"""Add the language that each player reads, and those that were offered to them."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("player", sa.Column("language", sqlmodel.AutoString(), nullable=True))
    op.add_column("player", sa.Column("language_offers", sa.JSON(), nullable=True))

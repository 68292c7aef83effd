"""What a question keeps of the reply that it asks about, and the signatures that players have confirmed."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("confirmation", sa.Column("earlier_ticket", sqlmodel.AutoString(), nullable=True))
    op.add_column("confirmation", sa.Column("doubt", sa.JSON(), nullable=True))
    op.add_column("confirmation", sa.Column("chat", sa.JSON(), nullable=True))
    op.add_column("player", sa.Column("signature", sa.JSON(), nullable=True))

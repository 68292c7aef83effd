"""Turns of several steps."""

import sqlalchemy as sa
import sqlmodel
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("player", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("autoclaim", sa.Boolean(), server_default=sa.false(), nullable=False))

    with op.batch_alter_table("seat", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("auto", sqlmodel.AutoString(), nullable=True))

    with op.batch_alter_table("step", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("by_bot", sa.Boolean(), server_default=sa.false(), nullable=False))

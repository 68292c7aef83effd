"""Record which settings a player has chosen, so that the club's defaults leave those alone."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("player", sa.Column("chosen", sa.JSON(), nullable=True))

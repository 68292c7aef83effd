"""What all tables share."""

from sqlalchemy import false, true
from sqlmodel import Field, SQLModel

# SQLite can alter a constraint only if it has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


FALSE_IN_OLD_ROWS = {"server_default": false()}
TRUE_IN_OLD_ROWS = {"server_default": true()}
EMPTY_IN_OLD_ROWS = {"server_default": "[]"}
ZERO_IN_OLD_ROWS = {"server_default": "0"}


class Numbered(SQLModel):
    id: int = Field(default=None, primary_key=True)

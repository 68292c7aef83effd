"""Load the parts of pbem that need the extra `web`, which no other command may import."""

import pkgutil
from typing import Any

from pbem.errors import PbemError


def from_web_extra(name: str) -> Any:
    try:
        return pkgutil.resolve_name(name)
    except ModuleNotFoundError:
        raise PbemError("The board pages need pbem's extra: in a clone, run pip install '.[web]'.") from None

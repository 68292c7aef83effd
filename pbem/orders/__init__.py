"""Define what each order does, and who may give it. Nothing here knows that orders come by mail."""

# Importing a module of handlers adds its orders to the registry.
from pbem.orders.handlers import (  # noqa: F401
    account,
    challenges,
    competitions,
    conditionals,
    correspondence,
    draw_and_undo,
    hint,
    information,
    joining,
    more_time,
    steps,
    substitutes,
    talk,
    watching,
)

"""The names inside stored JSON. No migration sees them, so none may go, and no new field may be required."""

from typing import get_args

from pbem.games.records import LogKind
from pbem.notices import Notice
from pbem.parsing.verbs import Verb


def stored_names():
    schema = Notice.model_json_schema()
    found = {f"order {verb}" for verb in Verb} | {f"log {kind}" for kind in get_args(LogKind)}
    for model, shape in ({"Notice": schema} | schema["$defs"]).items():
        found |= {f"{model} needs {field}" for field in shape.get("required", ())}
        for field, kind in shape.get("properties", {}).items():
            values = kind.get("enum", [kind["const"]] if "const" in kind else [])
            found |= {f"{model} has {field}", *(f"{model} has {field} {value}" for value in values)}
    return found

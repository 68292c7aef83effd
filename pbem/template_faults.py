"""Find the line of a template at which an error arose."""

import traceback
from pathlib import Path

from pbem.resources import resource_folder


def place_in_template(error: BaseException) -> str:
    """Return words like " in FILE, line 3", or "" if no template was running.

    A plug-in's template comes before ours, whose macros it may have called wrongly.
    """
    places = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        # Jinja rewrites the traceback of a render, but not that of an import or of a macro that we call.
        if template := frame.f_globals.get("__jinja_template__"):
            places.append((frame.f_code.co_filename, template.get_corresponding_lineno(line)))
        elif "__jinja_exception__" in frame.f_globals:
            places.append((frame.f_code.co_filename, line))
    foreign = [place for place in places if not Path(place[0]).is_relative_to(resource_folder("templates"))]
    return " in {}, line {}".format(*(foreign or places)[-1]) if places else ""

"""Render a seat's page, from the templates that the game's mails are made of."""

from typing import Any

from jinja2 import TemplateNotFound

from pbem.games import Picture
from pbem.parsing.verbs import MOST_TALK
from pbem.render.environment import environment
from pbem.render.mails import game_facts
from pbem.render.text import tidy
from pbem.web.choices import ChosenSteps
from pbem.web.page_data import Sight
from pbem.web.vector import Sprites


def render_template(name: str, **facts: Any) -> str:
    return environment("html").get_template(f"web/{name}").render(facts)


def render_page(sight: Sight, draft: ChosenSteps, **extras: Any) -> str:
    """Render the page with the board as the draft would leave it."""
    board, load = sight.board, environment("html").get_template
    if draft.steps:
        board = board.changed(view=draft.position.view(draft.seat).model_dump(mode="json"))
    sprites = Sprites()
    ui: Any = load("web/ui.j2").module

    def picture(picture: Picture, alt: str, *, is_tall: bool = False) -> Any:
        return ui.picture(picture, sprites.draw(picture), alt)

    def try_step(*steps: str) -> str:
        return draft.url([*draft.steps, *steps])

    # Without legal steps, a game's templates leave out their advice on what to write.
    facts = game_facts(board.changed(legal=())) | {
        "ui": ui,
        "explains": True,
        "is_new": lambda topic: False,
        "items": lambda *names: {"history", *["finished"] * bool(board.ending)}.intersection(names),
        "picture": picture,
        "link": try_step,
        "draft": try_step,
        "timing": sight.timing,
        "now": sight.now,
        "zone": sight.zone,
    }
    folder = facts["game_folder"]
    facts["game"] = load(f"{folder}/words.j2").make_module(facts)
    own = environment("html").select_template([f"{folder}/page.j2", "web/any_game.j2"]).make_module(facts)
    return render_template(
        "page.html",
        **facts,
        **extras,
        sight=sight,
        chosen=draft,
        may_move=bool(board.legal),
        own=own,
        sprites=sprites,
        most_talk=MOST_TALK,
        whole=draft.position.rules.picture(facts["view"]),
        sketch=lambda: _sketch(facts),
    )


def _sketch(facts: dict[str, Any]) -> str | None:
    """Return the board as a text mail draws it, or None if the game has one template for both forms."""
    load, folder = environment("text").get_template, facts["game_folder"]
    try:
        template = load(f"{folder}/board.txt")
    except TemplateNotFound:
        return None
    plain = facts | {"ui": load("ui.j2").module, "picture": lambda *given, **named: ""}
    return tidy(template.render(plain | {"game": load(f"{folder}/words.j2").make_module(plain)}))

"""Define `pbem demo`, which needs no home."""

import threading
import webbrowser
from pathlib import Path

import click

from pbem.cli.extras import from_web_extra
from pbem.cli.game_help import CommandWithRules
from pbem.cli.help import examples
from pbem.cli.parameters import language_option, optional_rules_argument
from pbem.games.registry import load_rules, rules_names
from pbem.i18n import ENGLISH, speaking
from pbem.operate.demo import play_demo
from pbem.operate.demo.inboxes import clear_folder, write_inboxes
from pbem.operate.demo.widths import check_widths


@click.command(
    cls=CommandWithRules,
    epilog=examples("pbem demo", "pbem demo samurai --out mails --language de", "pbem demo takenoko --play"),
)
@optional_rules_argument
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="pbem-demo",
    show_default=True,
    metavar="DIR",
    help="Where to leave the mails.",
)
@click.option("--play", is_flag=True, help="Play a bot yourself, in the browser.")
@language_option("The language of the mails and pages.")
def demo(rules: str | None, out: Path, play: bool, language: str | None) -> None:
    """Play a whole game by mail, with no account and no network."""
    chosen = load_rules(rules or rules_names()[0])
    language = language or ENGLISH
    if play:
        from_web_extra("pbem.operate.demo.playing:play_a_bot")(chosen, _open_page, language)
        return
    clear_folder(out)
    mails = []
    for mail in play_demo(chosen, language):
        mails.append(mail)
        if mail.typed:
            click.secho(f"{mail.player} replies: {'; '.join(mail.typed.splitlines())}", bold=True)
        else:
            click.echo(f"  to {mail.player + ':':5} {mail.message['Subject'].rpartition(' [')[0]}")
    with speaking(language, chosen.name):
        index = write_inboxes(out, chosen.title, mails)
    click.echo(f"\nThe game took {len(mails)} mails. Read them at {index.absolute().as_uri()}")
    check_widths(mails)


def _open_page(url: str) -> None:
    click.echo(f"Your game is at {url}\nCtrl-C ends it, and nothing is kept.")
    # A browser in the terminal would keep the server from starting.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

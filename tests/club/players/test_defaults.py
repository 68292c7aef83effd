"""The club's defaults for the time zone, receipts and the digest."""

from datetime import timedelta

import pytest


def settings_of(host, name):
    shown = host.player(name)
    return shown["timezone"], shown["receipts"], shown["digest"]


def test_a_changed_default_reaches_only_those_who_have_not_chosen(host):
    host.write("Ann", "set timezone Tokyo\nset receipts on\nset digest off")
    host.write("Ben", "games")
    host.set(default_timezone="paris", default_receipts="off", default_digest="7pm")
    assert settings_of(host, "Ann") == ("Asia/Tokyo", True, None)
    assert settings_of(host, "Ben") == ("Europe/Paris", False, "19:00")
    host.set(default_timezone="auto", default_receipts="on", default_digest="off")
    assert settings_of(host, "Cleo") == ("UTC", True, None)


def test_choices_that_were_stored_before_there_were_defaults_hold(host):
    host.sql(
        "UPDATE player SET receipts = false, timezone = 'Asia/Tokyo', digest = '06:00' WHERE name = 'Ann'"
    )
    host.set(default_timezone="Paris", default_receipts="on", default_digest="8")
    assert settings_of(host, "Ann") == ("Asia/Tokyo", False, "06:00")


def test_timezone_auto_goes_by_the_players_mail_whatever_the_default(host):
    host.set(default_timezone="Paris")
    host.sql("UPDATE player SET mail_zone = 'UTC+9'")
    host.pbem("player", "set", "Ann", "timezone", "auto")
    assert (host.player("Ann")["timezone"], host.player("Ben")["timezone"]) == ("UTC+9", "Europe/Paris")


def test_without_receipts_a_move_mails_only_the_opponent_in_the_clubs_zone(host, turn):
    host.set(default_receipts="off", default_timezone="Tokyo")
    (mail,) = host.tick(turn.reply("a1"))
    assert (mail.kind, "Tokyo" in mail.text) == ("turn", True)


def test_the_default_digest_holds_turns_but_no_welcome(host, clock):
    host.set(default_digest="18:00")
    host.niya("Ann", "Ben")
    host.pbem("player", "add", "Eva", "eva@example.com", "--welcome")
    assert [mail.kind for mail in host.tick()] == ["info"]
    clock.tick(timedelta(hours=10))
    assert host.tick().to("Ann").kind == "digest"


def test_the_file_may_leave_out_the_quotes(host):
    with (host.home / "pbem.toml").open("a") as file:
        file.write("default_receipts = false\ndefault_digest = 8\n")
    assert settings_of(host, "Ann") == ("UTC", False, "08:00")


@pytest.mark.parametrize(
    ("key", "value", "advice"),
    [
        ("default_timezone", "Narnia", "like Europe/Paris"),
        ("default_timezone", "IST", "like Europe/Paris"),
        ("default_receipts", "maybe", "on or off"),
        ("default_digest", "25:00", "a time like 8"),
    ],
)
def test_a_wrong_default_is_refused(host, key, value, advice):
    host.set(**{key: value})
    error = host.fails("player", "list")
    assert (key in error, advice in error) == (True, True)


def test_a_digest_that_nobody_asked_for_says_how_to_end_it(host, clock):
    host.set(default_digest="18")
    host.pbem("player", "set", "Ben", "digest", "18")
    host.tick()
    host.niya("Ann", "Ben")
    host.tick()
    clock.tick(timedelta(hours=10))
    mails = host.tick()
    assert ['"set digest off" ends that' in mails.to(name).words for name in ("Ann", "Ben")] == [True, False]
    host.tick(mails.to("Ann").reply("set digest off"))
    assert settings_of(host, "Ann")[2] is None

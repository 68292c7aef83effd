"""A place after a city's name confirms the zone or rules it out."""

import pytest

from pbem.times.zone_names import zones_called


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Paris, France", "Europe/Paris"),
        ("London UK", "Europe/London"),
        ("Edinburgh, Scotland", "Europe/London"),
        ("Toronto, Ontario", "America/Toronto"),
        ("Los Angeles, CA", "America/Los_Angeles"),
        ("New York, New York", "America/New_York"),
        ("Washington, DC", "America/New_York"),
        ("Calcutta, India", "Asia/Calcutta"),
        ("IST, Ireland", "Europe/Dublin"),
    ],
)
def test_a_city_is_found_with_its_country_or_region(text, zone):
    assert zones_called(text) == [zone]


@pytest.mark.parametrize(
    "text", ["London, Ontario", "Paris, Texas", "Perth, Scotland", "Santiago, Spain", "Moscow, Nowhere"]
)
def test_a_city_is_not_taken_for_its_namesake(text):
    assert zones_called(text) == []


def test_a_city_and_its_country_are_read_by_mail(host, turn):
    host.tick(turn.reply("set timezone Paris, France"))
    assert [mail.kind for mail in host.tick(turn.reply("set timezone London, Ontario"))] == ["refusal"]
    assert host.json("player", "show", "Ann")["timezone"] == "Europe/Paris"

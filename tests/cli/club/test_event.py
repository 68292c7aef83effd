import pytest

from tests.support.competitions import new, play_out, running, shown


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("spring niya Ann --format swiss", "needs at least 2 players, and has 1"),
        ("spring niya Ann Ben ANN --format swiss", "ANN is named twice"),
        ("spring niya Ann Zoe --format ladder", "no player called 'Zoe'"),
        ("spring niya Ann bot --format ladder", "bot is a bot"),
        ("spring niya Ann Ben Cleo --format swiss --seats 3", "Niya is for 2 players, not 3"),
        ("spring samurai Ann Ben --format swiss --seats 3", "needs at least 3 players"),
        ("spring samurai --format round-robin --seats 3", "games of 2 seats"),
        ("spring niya --format round-robin --rounds 3", "once or twice"),
        ("spring niya --format swiss -o pase=3d", "did you mean pace?"),
        ("=spring niya --format swiss", "cannot be an event's name"),
        ("thanks niya --format swiss", "cannot be an event's name"),
    ],
)
def test_bad_input_gets_one_sentence_and_starts_nothing(host, words, error):
    assert error in host.fails("event", "new", *words.split())
    assert host.json("event", "list") == []


@pytest.mark.slow
def test_the_table_is_shown_as_text_and_for_a_spreadsheet(host):
    new(host, "round-robin", names=("Ann", "Ben"))
    assert "already" in host.fails("event", "new", "Spring", "niya", "--format", "swiss")
    play_out(host)
    assert host.pbem("event", "show", "spring", "--csv").splitlines() == [
        "player,rank,points,played,opponents_points,withdrawn",
        "Ann,1,1.0,1,0.0,False",
        "Ben,2,0.0,1,1.0,False",
    ]
    assert "champions: Ann" in " ".join(host.pbem("event", "show", "spring").split())
    assert "did you mean" not in host.fails("event", "show", "autumn")
    assert "is finished" in host.fails("event", "cancel", "spring")


@pytest.mark.parametrize(("flags", "left"), [((), 2), (("--with-games",), 0)])
def test_a_cancelled_event_starts_no_more_games(host, flags, left):
    new(host, "round-robin", "--at-once", 1)
    host.tick()
    host.pbem("event", "cancel", "spring", *flags)
    assert sum("spring is cancelled" in mail.subject for mail in host.tick()) == 4
    assert len(running(host)) == left
    play_out(host)
    assert [shown(host)[key] for key in ("status", "games", "champions")] == ["cancelled", [1, 2], []]

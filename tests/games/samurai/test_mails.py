"""These tests play Samurai by mail: the set-up, turns of several steps, pictures and secrets."""

import io

import pytest
from PIL import Image

from pbem.games import Label, Sprite
from pbem.games.samurai import drawing
from pbem.games.samurai.drawing.example import EXAMPLE
from pbem.games.samurai.drawing.pictures import _WINDOWS
from pbem.games.samurai.islands import HEXES, islands
from pbem.games.samurai.state import Laid
from tests.games.samurai.positions import after, captures, disguise, new, position
from tests.support.host import on_sqlite
from tests.support.leaks import check_no_leak
from tests.support.mails import letter

NAMES = ("Ann", "Ben", "Cleo", "Dev")
HAND = ("helmet4", "samurai2", "ronin", "ship1", "ship2")


def first_turn(host):
    """Return Ann's mail for her first turn of tiles. Ben has buddha3 beside the Buddha in n7."""
    host.new("samurai", "Ann", "Ben", figures="random", hands="random")
    state = host.position().state
    figures = state.figures | {"n7": ("buddha",)}
    host.arrange(hands=(HAND, state.hands[1]), figures=figures, laid={"m8": Laid(1, "buddha3")})
    return host.tick().to("Ann")


@pytest.fixture
def first(host, once):
    return once(host, first_turn)


def test_a_mail_with_a_normal_tile_is_a_whole_turn(host, first):
    mails = host.tick(first.reply("Hi!\n\nShip 2 on N6\nsamurai 2 n8\n\nAnn"))
    assert host.steps() == ["ship2 n6", "samurai2 n8", "end"]
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "That closed village n7. Ann took the Buddha (Ann 4, you 3)." in mails.to("Ben").words
    assert ("You drew" in mails.to("Ann").words, "drew" in mails.to("Ben").words) == (True, False)


def test_after_fast_tiles_alone_the_player_is_asked(host, first):
    asked = host.tick(first.reply("ship1 n6")).to("Ann")
    assert (asked.kind, "go on with your turn" in asked.subject) == ("turn", True)
    assert "You may still play a normal tile" in asked.words
    assert host.tick(asked.reply("end")).kinds == [("ann", "receipt"), ("ben", "turn")]


def test_the_turn_ends_by_itself_when_no_normal_tile_can_be_played(host, first):
    host.arrange(hands=(("swap", "ship1", "ship2"), HAND))
    host.tick(first.reply("ship1 n6"))
    assert host.steps() == ["ship1 n6", "end"]


@pytest.mark.parametrize(
    "words",
    [
        "h4 k20\nhold",
        "hold; h4 k20",
        "h4 k20 hold",
        "h4 k20\nbut don't end my turn",
        "h4 k20\nDon't end my turn yet.",
    ],
)
def test_hold_leaves_the_turn_open(host, first, words):
    asked = host.tick(first.reply(words)).to("Ann")
    assert (asked.kind, host.steps()) == ("turn", ["helmet4 k20"])
    host.tick(asked.reply("ship1 n6"))
    assert host.steps() == ["helmet4 k20", "ship1 n6", "end"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("ship2 n6\nsamurai2 n7", "n7 is a village; tiles go on the land around it: n8."),
        ("h4 k20; end; hold", "no turn left to hold open"),
        ("hold", "only with a move in the same mail"),
        ("preview; resign", "only with a move in the same mail"),
        ("auto figures", "not left to do in the set-up"),
    ],
)
def test_a_turn_is_played_whole_or_not_at_all(host, first, words, said):
    refusal = host.tick(first.reply(words)).to("Ann")
    assert (refusal.kind, host.steps(), host.show()["status"]) == ("refusal", [], "active")
    assert said in refusal.words


@pytest.mark.parametrize(
    "words",
    [
        *("ship2 n6\nsamuri2 n8", "ship2 on n6 to be safe\nsamurai2 n8", "ship2 on n6 to be safe\nauto"),
        *("samurai2 n8\nand maybe ship 2 n6?", "auto figurs\nh4 k20"),
        *(
            f"h4 k20\n{line}"
            for line in (
                *("Please don't end my turn, I may add a ship", "hold please, I want to see the board first"),
                *("sh2 n6", "ship to sea n6", "First my big ship goes to n6", "ship2 on n7 to be safe"),
                *("switch n7 and m9", "\nNext turn:\nronin k21", "If Ben takes n8:\nronin k21"),
                "Blah. " * 40 + "I am going to put ship2 on n6 before closing it off.",
            )
        ),
    ],
)
def test_half_a_turn_is_never_played_but_asked_about(host, first, words):
    assert (host.tick(first.reply(words)).kinds, host.steps()) == ([("ann", "confirmation")], [])


@pytest.mark.parametrize(
    "line", ["preveiw ship2 n6", "Just a preview, please:", "Let me preview how this looks:"]
)
def test_a_preview_in_other_words_is_a_preview(host, first, line):
    answer = host.tick(first.reply(f"{line}\nsamurai2 n8")).to("Ann")
    assert ("only a preview" in answer.words, host.steps()) == (True, [])


def test_talk_of_the_same_move_and_a_postcode_are_passed_over(host, first):
    host.tick(
        first.reply("Thanks for the preview. My helmet goes on k20 to annoy you.\n\nh4 k20\n\nAnn\nLondon N7")
    )
    assert host.steps() == ["helmet4 k20", "end"]


@pytest.mark.parametrize(
    "words",
    ["preview ship2 n6; samurai2 n8", "Preview:\nship2 n6\nsamurai2 n8", "ship2 n6\npreview samurai2 n8?"],
)
def test_a_preview_shows_the_turn_and_plays_and_draws_nothing(host, first, words):
    before = host.show(1, "Ann")
    preview = host.tick(first.reply(words)).to("Ann")
    assert (preview.kind, host.show(1, "Ann")) == ("info", before)
    assert "You took the Buddha (you 4, Ben 3)" in preview.words
    assert "N A~2 ( ) A*2" in preview.text
    assert 'stops before "end"' in preview.words
    assert "drew" not in preview.words
    (draft,) = (body for body in preview.links if "n6" in body)
    host.tick(letter(draft, Subject=preview.links[draft][1]))
    assert host.steps() == ["ship2 n6", "samurai2 n8", "end"]


@pytest.mark.parametrize("words", ["preview h4 k20 hold", "h4 k20 hold preview", "Preview h4 k20 hold?"])
def test_a_preview_and_a_hold_may_share_a_line(host, first, words):
    preview = host.tick(first.reply(words)).to("Ann")
    assert ("h4 k20\r\nhold\r\n" in preview.links, host.steps()) == (True, [])


def test_a_preview_needs_no_ticket_and_is_dropped_once_overtaken(host, first):
    assert "only a preview" in host.tick(letter("preview h4 k20")).to("Ann").words
    mails = host.tick(first.reply("preview h4 k20"), first.reply("h4 k21"))
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]


def test_a_turn_without_a_ticket_keeps_its_hold_through_the_question(host, first):
    question = host.tick(letter("s2 n6, h4 k20, hold")).to("Ann")
    assert (question.kind, host.steps()) == ("confirmation", [])
    host.tick(question.reply("yes"))
    assert host.steps() == ["ship2 n6", "helmet4 k20"]


def test_half_a_turn_from_another_address_does_not_wait_for_a_yes(host, first):
    question = host.tick(first.reply("ship1 n6 to be safe\nh4 k20", From="ann@example.net")).to("Ann")
    host.tick(question.reply("yes"))
    assert host.steps() == []


def test_hold_is_for_the_game_that_it_stands_with(host, first):
    host.niya("Ann", "Ben")
    host.tick()
    question = host.tick(first.reply("h4 k20\nhold\n#2 a1")).all_to("Ann")
    assert (sorted(mail.kind for mail in question), host.steps()) == (
        ["confirmation", "turn"],
        ["helmet4 k20"],
    )


@pytest.mark.parametrize("words", ["h4\nb4\nr4\ns3\nronin", "keep h4 b4 r4 s3 ronin\nGood luck, Ben!"])
def test_the_sample_hand_is_not_taken_for_an_echo_of_our_mail(host, words):
    host.new("samurai", "Ann", "Ben", figures="random")
    host.tick(host.tick().to("Ann").reply(words))
    assert host.show(1, "Ann")["view"]["hand"] == ["helmet4", "buddha4", "rice4", "samurai3", "ronin"]


def test_parts_of_the_set_up_that_are_handed_over_add_up(host):
    host.new("samurai", "Ann", "Ben")
    firsts = host.tick()
    host.tick(firsts.to("Ben").reply("auto figure"))
    host.tick(firsts.to("Ben").reply("auto hands"))
    mails = host.tick(firsts.to("Ann").reply("auto hand\nauto figures"))
    assert (mails.kinds, host.show()["view"]["stage"]) == ([("ann", "turn")], "tiles")
    assert "older mail" in host.tick(firsts.to("Ann").reply("auto")).to("Ann").words


def test_names_that_are_steps_or_very_wide_spoil_no_line(host):
    for name, address in (("Ronin", "ronin"), ("\u7530" * 24, "wide")):
        host.pbem("player", "add", name, f"{address}@example.com")
    host.new("samurai", "Ronin", "\u7530" * 24, figures="random", hands="random")
    host.let_bots_play(21)
    assert "Player Ronin put" in host.tick().to("wide").words


def test_a_name_stays_text_in_the_words_for_a_picture(host):
    host.pbem("player", "add", "O'Neil", "neil@example.com")
    host.new("samurai", "Ann", "O'Neil", figures="random", hands="random")
    host.arrange(laid={"m8": Laid(1, "buddha3")})
    assert "The tiles of O&#39;Neil: buddha3 (m8)." in host.tick().to("Ann").html


def test_a_turn_sent_twice_is_played_once(host, first):
    host.tick(first.reply("helmet4 k20"))
    assert "more than once" in host.tick(first.reply("helmet4 k20")).to("Ann").words
    assert 'we played "helmet4 k20" and "end" for it' in host.tick(first.reply("h4 k20")).to("Ann").words


def test_the_operator_plays_exactly_the_steps_given(host, first):
    host.pbem("game", "move", 1, "Ann", "helmet4 k20")
    assert host.steps() == ["helmet4 k20"]


def test_a_figure_for_a_city_is_one_tap(host):
    host.new("samurai", "Ann", "Ben")
    turn = host.tick().to("Ann")
    assert "There is room in j20 and o12" in turn.words
    host.tick(letter("figure rice o12", Subject=turn.links["figure rice o12"][1]))
    assert host.steps() == ["figure rice o12"]


def test_a_turn_mail_adds_up_the_influence_on_each_contested_figure(host, first):
    host.pbem("game", "move", 1, "Ann", "ship2 n6")
    words = host.tick().to("Ann").words
    assert "One tile from capture: Settlement Influence so far Free hexes" in words
    assert "village n7 Buddha: Ben 3, you 2 land n8 sea m7 o6 o7" in words
    assert "from the 15 in your pile" in words


@pytest.mark.usefixtures("haste")
def test_auto_finishes_a_turn_and_the_others_see_it(host, first):
    mails = host.tick(first.reply("ship2 n6\nauto"))
    assert (host.steps()[0], host.steps()[-1], len(host.steps()) > 2) == ("ship2 n6", "end", True)
    assert mails.kinds == [("ann", "receipt"), ("ben", "turn")]
    assert "a bot has finished your turn" in mails.to("Ann").words
    assert "Ann put ship2 on n6, beside village n7. A bot stood in for Ann. Ann put" in mails.to("Ben").words
    assert host.record()["log"] == [{"kind": "auto", "seat": 0, "after": 1}]
    assert host.tick(mails.to("Ben").reply("auto")).kinds == [("ann", "turn"), ("ben", "receipt")]


def test_auto_does_my_whole_set_up_even_out_of_turn(host):
    host.new("samurai", *NAMES[:3])
    firsts = host.tick()
    assert all('"auto"' in mail.words and "figures=random" in mail.words for mail in firsts)
    assert "figures=random" in host.tick(firsts.to("Ben").reply("help")).to("Ben").words
    assert host.tick(firsts.to("Cleo").reply("auto")).kinds == [("cleo", "receipt")]
    turn = host.tick(firsts.to("Ann").reply("rice j20\nauto")).to("Ben")
    assert host.show()["deadlines"][0] is None
    hand = host.tick(turn.reply("auto figures")).to("Ben")
    assert ("choose your hand" in hand.subject, host.show()["to_move"]) == (True, [1])
    mails = host.tick(hand.reply("keep h2 h3 h4 swap exchange"))
    assert mails.kinds == [("ann", "turn"), ("ben", "receipt")]
    assert (host.show()["steps"], host.show()["view"]["laid"]) == (27 + 15, {})


def test_hands_are_chosen_at_once_and_stay_out_of_the_record(host):
    host.new("samurai", "Ann", "Ben", rules="published")
    firsts = host.tick()
    more = host.tick(firsts.to("Ben").reply("keep h4 b4")).to("Ben")
    assert "Choose 3 more" in more.words
    assert host.tick(firsts.to("Ann").reply("keep h2 h3 h4 b2 b3")).kinds == [("ann", "receipt")]
    mails = host.tick(more.reply("r4 s3 ronin"))
    assert ("place a figure" in mails.to("Ann").subject, host.steps()) == (True, [])


@pytest.mark.parametrize(("seats", "turns"), [(2, 19), (4, 60)])
@on_sqlite
@pytest.mark.slow
def test_no_seat_and_no_spectator_learns_a_secret(host, clock, seats, turns):
    host.new("samurai", *NAMES[:seats])
    host.let_bots_play(turns)
    mover = host.position().to_move[0]
    replies = [f"preview {host.position().legal(mover)[0]}", "swap a1 a2", "helmet2 n16", "end; ronin m8"]
    check_no_leak(host, NAMES[:seats], disguise, replies)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_text_map_shows_every_hex_within_78_columns(seats):
    view = new(seats, figures="random", hands="random").view(0)
    lines = [line for part in drawing.map_lines(view) for line in part]
    assert max(map(len, lines)) <= 78
    for name, place in view.islands.hexes.items():
        row = " ".join(line for line in lines if line.strip()[0] == name[0].upper())
        assert place.room or (f"~{place.column}" if place.terrain == "sea" else place.label) in row


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_pictures_label_every_hex_and_show_each_settlement_with_its_neighbours(seats):
    view = new(seats, figures="random", hands="random").view(0)
    labels = set()
    for picture in (piece.picture for piece in drawing.map_parts(view)):
        whole = [m for m in picture.backdrop + picture.marks if 25 < m.x < picture.width - 25]
        labels |= {m.text.lower() for m in whole if isinstance(m, Label) and 10 < m.y < picture.height - 10}
    assert labels >= set(view.islands.hexes)
    for name in view.islands.settlements:
        around = [HEXES[each] for each in islands(seats).beside[name]]
        assert any(all(map(window.shows, around)) for window in _WINDOWS[seats]), name


def test_the_tiles_since_my_last_turn_are_marked():
    now = after(position(seats=3, state={"hands": (("rice2",), ("rice3",), ("rice4",))}), "rice2 m8; end")
    now = after(after(now, "rice3 n8; end"), "rice4 k20; end")
    assert [now.view(seat).fresh for seat in (0, 1, 2)] == [("n8", "k20"), ("k20",), ()]
    marks = [mark for piece in drawing.map_parts(now.view(0)) for mark in piece.picture.marks]
    assert sum(isinstance(mark, Sprite) and mark.name == "fresh" for mark in marks) == 2


@pytest.mark.slow
def test_a_four_player_mail_of_a_regular_has_three_pieces_in_110_kb(host):
    host.new("samurai", *NAMES, figures="random", hands="random")
    host.let_bots_play(40)
    pictures = host.tick().to(NAMES[host.show()["to_move"][0]]).pictures.values()
    assert [Image.open(io.BytesIO(png)).mode for png in pictures] == ["P"] * 3
    assert sum(map(len, pictures)) < 110_000


def test_the_rulebook_needs_no_game_and_its_example_is_true(host):
    rulebook = host.tick(letter("rules samurai")).to("Ann")
    assert (len(rulebook.pictures), "(HR)j21" in rulebook.text) == (2, True)
    lesson = position(state={"figures": EXAMPLE.figures, "laid": EXAMPLE.laid})
    assert captures(lesson, "rice4 j21") == [("helmet", "red", [4, 2]), ("rice", None, [5, 5])]
    assert "the helmet by 4 to 2, and the rice is tied at 5" in rulebook.words


def test_a_receipt_leaves_out_the_sums_unless_the_board_is_asked_for(host, first):
    mails = host.tick(first.reply("ship2 n6; end"))
    asked = host.tick(mails.to("Ann").reply("board")).to("Ann")
    assert ["Influence so far" in mail.words for mail in (mails.to("Ann"), mails.to("Ben"), asked)] == [
        False,
        True,
        True,
    ]

"""An undo goes back past a draw or a roll if all agree, once they know what has been seen."""

from pbem.games.takenoko.names import card_words


def test_the_others_learn_of_a_draw_but_not_of_the_card_and_the_record_shows_it(host):
    host.new("takenoko", "Ann", "Ben")
    start = host.position().state
    receipt = host.tick(host.tick().to("Ann").reply("objective gardener; plot 1 any")).to("Ann")
    card = host.position().state.hands[0][4]
    host.pbem("game", "move", 1, "Ben", "objective panda; irrigate; end")
    asked = host.tick(receipt.reply("undo")).to("Ben")
    for said in (
        "Ann has seen a card from the top of the gardener deck.",
        "Ann has seen plots from the top of the pile.",
        "You have seen a card from the top of the panda deck.",
        "Everybody has seen a roll of the weather die.",
    ):
        assert said in asked.words
    assert str(card_words(card)) not in asked.words
    turn = host.tick(asked.reply("accept")).to("Ann")
    assert (host.position().state, "back where it lay" in turn.words) == (start, True)
    host.tick(turn.reply("objective gardener\nirrigate"))
    assert host.position().state.hands[0][4] == card
    host.pbem("game", "cancel", 1)
    (entry,) = [each for each in host.record()["log"] if each["kind"] == "undo"]
    assert (entry["detail"]["past_reveal"], len(entry["detail"]["steps"])) == (True, 7)
    host.verify()


def test_a_bot_agrees_and_the_same_turn_brings_the_same_roll(host):
    host.new("takenoko", "Ann", "bot-easy")
    turn = host.tick(host.tick().to("Ann").reply("objective panda; irrigate")).to("Ann")
    before = host.position()
    again = host.tick(turn.reply("undo")).to("Ann")
    assert host.steps() == []
    host.tick(again.reply("objective panda; irrigate"))
    assert host.position().state == before.state


def test_a_request_outlives_the_draws_of_a_bot_between_the_players(host):
    host.new("takenoko", "Ann", "bot-easy", "Cleo")
    turn = host.tick().to("Ann")
    asked = host.tick(turn.reply("objective panda; irrigate"), turn.reply("undo")).to("Cleo")
    assert "bot-easy has seen" in asked.words
    host.tick(asked.reply("accept"))
    assert host.steps() == []


def test_samurai_tells_who_has_seen_a_tile(host):
    host.new("samurai", "Ann", "Ben", hands="random", figures="random")
    turn = host.tick().to("Ann")
    host.let_bots_play(1)
    assert "Ann has seen what they drew." in host.tick(turn.reply("undo")).to("Ben").words


def test_cards_keep_their_numbers_through_an_undo_after_a_twin_was_claimed(host):
    host.new("takenoko", "Ann", "Ben", seed="40")
    host.let_bots_play(4)
    host.pbem("game", "move", 1, "Ann", "weather sun; panda 6; claim 4; irrigate; end")
    before = host.position().state
    host.let_bots_play(1)
    host.pbem("game", "undo", 1, "--past-reveal")
    assert (host.position().state, list(before.hands[0])) == (before, [1, 2, 3])

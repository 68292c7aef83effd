"""`pbem player`."""


def test_a_mistyped_address_can_be_mended(host, turn):
    host.pbem("player", "set-address", "Ann", "Ann Lee <ann.lee@example.com>")
    assert host.player("Ann")["addresses"] == ["ann.lee@example.com"]
    again = host.tick(turn.reply("resign")).to("ann.lee")
    host.tick(again.reply("a1"))
    assert (again.kind, host.steps()) == ("turn", ["a1"])

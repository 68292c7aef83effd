"""`pbem simulate` and `pbem verify`."""

import json

import pytest

from pbem.operate.simulation import wilson_interval


def test_simulate_needs_no_home_repeats_from_its_seed_and_verifies(fresh):
    command = ("simulate", "niya", "bot-easy", "bot-random", "--seed", "x", "-o", "points=15")
    lines = fresh.call(*command, "--games", 4).stdout
    assert lines.startswith(fresh.call(*command).stdout)
    assert len({json.loads(line)["seed"] for line in lines.splitlines()}) == 4
    assert fresh.pbem("verify", "-", stdin=lines) == "4 records hold.\n"
    assert {json.loads(line)["players"][0] for line in lines.splitlines()} == {"bot-easy"}


def test_simulate_ends_with_each_bots_wins_wherever_it_sat(fresh):
    result = fresh.call(
        "simulate", "niya", "bot-easy", "bot-random", "--games", 20, "--seed", "x", "--rotate"
    )
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["players"][0] for record in records] == ["bot-easy", "bot-random"] * 10
    winners = [record["players"][seat] for record in records for seat in record["winners"]]
    easy, random = winners.count("bot-easy"), winners.count("bot-random")
    assert [line.split()[:4] for line in result.stderr.splitlines()] == [
        ["BOT", "WON", "LEVEL", "LOST"],
        ["bot-easy", str(easy), str(20 - easy - random), str(random)],
        ["bot-random", str(random), str(20 - easy - random), str(easy)],
    ]
    assert [round(bound, 4) for bound in wilson_interval(81, 263)] == [0.2553, 0.3662]


@pytest.mark.parametrize(
    "change",
    [
        lambda record: {"winners": [0, 1]},
        lambda record: {"scores": [9, 9]},
        lambda record: {"ranks": [2, 2]},
        lambda record: {"ended_by": "resignation"},
        lambda record: {"seed": "0" * 32},
        lambda record: {"seed": None},
        lambda record: {"seed_hash": "0" * 64},
        lambda record: {"steps": record["steps"][:-1]},
        lambda record: {"steps": record["steps"] * 2},
        lambda record: {"steps": [step | {"seat": 0} for step in record["steps"]]},
        lambda record: {"log": [{"kind": "resignation", "seat": 0, "after": 1}]},
        lambda record: {"rules_version": 2},
        lambda record: {"format": 2},
        lambda record: {"players": 2},
    ],
)
def test_verify_refuses_a_changed_record(fresh, tmp_path, change):
    line = fresh.call("simulate", "niya", "bot-easy", "bot-easy", "--seed", "x").stdout
    record = json.loads(line)
    (tmp_path / "records").write_text(line + json.dumps(record | change(record)))
    assert fresh.fails("verify", tmp_path / "records").startswith("Line 2: ")


def test_verify_takes_a_record_as_people_save_it(fresh, tmp_path):
    record = json.loads(fresh.call("simulate", "niya", "bot-easy", "bot-easy").stdout)
    (tmp_path / "record").write_bytes(json.dumps(record, indent=2).replace("\n", "\r\n").encode("utf-16"))
    assert fresh.pbem("verify", tmp_path / "record") == "1 record holds.\n"
    (tmp_path / "record").write_text("\n")
    assert "no record" in fresh.fails("verify", tmp_path / "record")

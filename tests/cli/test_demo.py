"""`pbem demo`."""

import pytest

from tests.support.mails import Mail, check_manners


@pytest.mark.parametrize("rules", [(), ("tricks",)])
@pytest.mark.slow
def test_the_demo_leaves_a_whole_game_of_mails_and_ignores_real_settings(fresh, tmp_path, rules):
    fresh.set(outbox="sendmail:/no/such/program")
    out = tmp_path / "demo"
    fresh.pbem("demo", "--out", out)
    (out / "notes.txt").write_text("mine")
    assert "Ann replies: " in fresh.pbem("demo", *rules, "--out", out)
    mails = [Mail(path.read_bytes()) for path in sorted(out.glob("*-to-*.eml"))]
    for mail in mails:
        check_manners(mail)
    assert [mail.kind for mail in mails[-2:]] == ["result", "result"]
    assert {mail.kind for mail in mails} == {"turn", "receipt", "refusal", "reminder", "result", "info"}
    page = (out / "index.html").read_text("utf-8")
    assert all(path.name in page for path in out.glob("*.eml"))
    assert 'href="games/1/index.html"' in page
    assert f"<title>{(*rules, 'niya')[0].title()} #1" in (out / "games/1/index.html").read_text("utf-8")
    assert ((out / "notes.txt").exists(), fresh.home.exists()) == (True, False)


def test_the_demo_overwrites_no_other_page(fresh, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "not from a demo" in fresh.fails("demo", "--out", tmp_path)

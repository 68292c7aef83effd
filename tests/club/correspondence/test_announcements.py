"""The organiser writes to the members, and hears their replies."""

from datetime import timedelta

import pytest

from tests.support.mails import letter


def announce(host, text="We meet on Friday.", *flags):
    file = host.home / "news.txt"
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return host.pbem("announce", file, *flags)


@pytest.fixture
def news(host):
    announce(host, "Who is coming on Friday?", "--subject", "Club night")
    return host.tick().to("Ann")


def test_it_reaches_only_those_who_want_mail_and_waits_for_a_digest(host, wait):
    host.write("Ben", "stop")
    host.pbem("player", "block", "cleo@example.com")
    host.pbem("player", "set", "Dev", "digest", "20")
    rehearsal = announce(host, "We meet on Friday.", "--dry-run")
    assert [each for each in ("Ann, Dev", "mail: Ben", "blocked: Cleo") if each not in rehearsal] == []
    assert host.tick() == []
    announce(host, "We meet on Friday.", "--subject", "Club night")
    (mail,) = host.tick()
    assert (mail.address, mail.subject) == ("ann@example.com", f"Club night [{mail.ticket}]")
    digest = wait(hours=12).to("Dev")
    assert (digest.kind, "Club night We meet on Friday." in digest.words) == ("digest", True)
    assert "I will come" in host.tick(digest.reply("I will come")).to("boss").text


def test_an_event_narrows_it(host):
    host.pbem("event", "new", "spring", "niya", "Ann", "Cleo", "--format", "ladder")
    host.tick()
    announce(host, "Climb!", "--event", "Spring")
    assert host.tick().kinds == [("ann", "info"), ("cleo", "info")]
    assert "no event" in host.fails("announce", host.home / "news.txt", "--event", "winter")


def test_turn_mails_go_first_and_keep_their_share_of_the_quota(host, clock):
    for name in ("Eve", "Fay", "Gus"):
        host.pbem("player", "add", name, f"{name.lower()}@example.com")
    host.set(daily_mail_limit="7", operator="")
    assert "room for 6" in announce(host)
    host.niya("Ann", "Ben")
    mails = host.tick()
    assert len(mails) == 6
    assert host.tick(mails.of("turn").reply("a1")).kinds == [("ben", "turn")]
    clock.tick(timedelta(days=1, minutes=1))
    assert sum("Friday" in mail.words for mail in (*mails, *host.tick())) == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_its_text_stays_text_and_no_line_is_an_order(host, encoding):
    text = "Dear all,\r\n\r\nresign\r\nstop\r\nb3\r\nsay hi\r\nOrganiser: Zoë <b>{{ 7*7 }}</b> 5%s\r\n"
    announce(host, text.encode(encoding), "--subject", "Note the date\r\nBcc: eve@example.net")
    mail = host.tick().to("Ann")
    assert ("Zoë <b>{{ 7*7 }}</b> 5%s" in mail.text, "&lt;b&gt;{{ 7*7 }}" in mail.html) == (True, True)
    assert (mail.message["Bcc"], "\ufeff" in mail.text) == (None, False)
    host.tick(mail.reply(mail.text.partition("\n")[2], quote=False))
    assert not host.player("Ann")["stopped"]


@pytest.mark.parametrize(
    ("raw", "complaint"),
    [
        (b" \r\n", "empty"),
        (b"caf\xe9", "UTF-8"),
        (b"{\\rtf1 Hi}", "plain text"),
        (b"word " * 3000, "too long"),
    ],
    ids=["empty", "latin", "rtf", "long"],
)
def test_a_file_that_makes_no_mail_is_refused(host, raw, complaint):
    (host.home / "news.txt").write_bytes(raw)
    assert complaint in host.fails("announce", host.home / "news.txt")


@pytest.mark.parametrize(
    "words",
    ["Yes", "Thanks!", "Sign me up", "Say hello to Cleo", "Sorry, I am on holiday for two weeks.\n\nAnn"],
)
def test_a_reply_reaches_the_organiser(host, news, words):
    mails = host.tick(news.reply(words))
    passed = mails.to("boss")
    assert (passed.subject, mails.to("Ann").kind) == ('A reply from Ann to "Club night"', "info")
    assert (" ".join(words.split()) in passed.words, "Who is coming" in passed.words) == (True, False)


def test_clear_orders_in_a_reply_still_work(host, news):
    assert host.tick(news.reply("set brief on\n\nAnn")).kinds == [("ann", "info")]
    assert "cake" in host.tick(news.reply("I can bring a cake.\nset receipts off")).to("boss").text
    host.tick(news.reply("Please stop emailing me"))
    assert [host.player("Ann")[key] for key in ("brief", "receipts", "stopped")] == [True, False, True]


def test_an_auto_reply_reaches_nobody(host, news):
    assert host.tick(news.reply("I am away until May.", Auto_Submitted="auto-replied")) == []


def test_the_clubs_name_and_words_open_the_welcome(host, tmp_path):
    host.set(club="Tea & <Go>", welcome="hello.txt", signup="open")
    assert "hello.txt" in host.fails("player", "add", "Eve", "eve@example.com", "--welcome")
    (host.home / "hello.txt").write_bytes("\ufeffWe meet on Fridays.\r\nhelp\r\n".encode())
    host.pbem("player", "add", "Eve", "eve@example.com", "--welcome")
    question = (mails := host.tick(letter("signup Zoe", From="zoe@example.com"))).to("Zoe")
    for mail in (mails.to("Eve"), host.tick(question.reply("yes")).to("Zoe")):
        assert mail.subject.startswith("Welcome to Tea & <Go>")
        assert "Welcome to Tea & <Go>! We meet on Fridays." in mail.words[:120]
    host.pbem("publish", tmp_path / "site")
    assert "<title>Tea &amp; &lt;Go&gt;</title>" in (tmp_path / "site/index.html").read_text()


def test_a_restore_keeps_words_that_have_not_left(host, news, tmp_path):
    host.set(daily_mail_limit="4")
    announce(host, "Bring a cake.")
    assert host.tick(news.reply("I will come.")) == []
    host.pbem("backup", tmp_path / "club.db")
    host.pbem("restore", tmp_path / "club.db", "--yes")
    host.set(daily_mail_limit="none")
    mails = host.tick()
    assert ("I will come." in mails.to("boss").text, "Bring a cake." in mails.to("Ben").text) == (True, True)

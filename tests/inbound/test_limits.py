import pytest

from tests.support.mails import letter

MB = 1024 * 1024


def with_body(turn, content_type, body):
    return (
        f"From: ann@example.com\nSubject: Re: {turn.subject}\nContent-Type: {content_type}\n\n{body}".encode()
    )


def in_parts(turn, count, attachment="x"):
    parts = ["\na1"] + [f"Content-Type: image/png\n\n{attachment}"] * (count - 1)
    return with_body(
        turn, "multipart/mixed; boundary=b", "".join(f"--b\n{part}\n" for part in parts) + "--b--"
    )


def nested(turn, depth):
    levels = "".join(f"--b{n}\nContent-Type: multipart/mixed; boundary=b{n + 1}\n\n" for n in range(1, depth))
    return with_body(turn, "multipart/mixed; boundary=b1", f"{levels}--b{depth}\n\na1\n")


def sized(turn, size):
    return in_parts(turn, 2, "x" * (size - len(in_parts(turn, 2, ""))))


@pytest.mark.parametrize(
    ("make", "limit", "named"),
    [
        (sized, 40 * MB, "40 MB in all"),
        (lambda turn, size: with_body(turn, "text/plain", "a1\n\n".ljust(size, "x")), MB, "1 MB of text"),
        (nested, 20, "20 deep"),
        (in_parts, 200, "200 parts"),
        (lambda turn, count: turn.reply("a1\n" + "board\n" * (count - 1)), 100, "100 moves and requests"),
    ],
    ids=["size", "text", "depth", "parts", "orders"],
)
@pytest.mark.slow
def test_past_a_limit_is_refused_by_name_and_at_it_is_played(host, turn, make, limit, named):
    refusal = host.tick(make(turn, limit + 1)).to("Ann")
    assert (refusal.kind, host.steps()) == ("refusal", [])
    assert named in refusal.words
    host.tick(make(turn, limit))
    assert host.steps() == ["a1"]


def test_a_picture_pasted_into_html_is_not_text(host, turn):
    host.tick(
        letter(f'<p>a1</p><img src="data:image/png;base64,{"A" * 2 * MB}">', "html", **turn.reply_headers)
    )
    assert host.steps() == ["a1"]

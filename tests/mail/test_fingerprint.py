"""Fingerprints are stored, so these values, which release 0.1.0 computed, must never change."""

import pytest

from pbem.mail.incoming import ParsedMessage

FINGERPRINTS = {
    "1c19e7520fd83e50cdd7e5b8133ee1bb1fba5ffa893ba949c2ca7c4cc94448b9": (
        b"From: Ann <ann@example.com>\r\nSubject: Re:\r\n =?utf-8?q?Zo=C3=AB?=\r\n"
        b"Message-ID: <1@example.com>\r\n\r\na1\r\n"
    ),
    "df8c356e865c2850522fadc136e1e192116cc83acee611578c841c2320480bb2": (
        b"From ann Mon\nbroken\nFROM : a\nFrom: b\nDate: today\n\na1"
    ),
    "a67a04482451ead6ae38b3d43c046c83310ad7e6c6602960d0020a954b28d0b2": (b"Subject: Zo\xeb\n\nb2"),
    "415d7bcb0fb6acbfe56cd3c28510cc93f738966fe89cc60862bebcd7eb7fe635": (
        b"\xef\xbb\xbfSubject: Zo\xc3\xab\ra1\r"
    ),
    "4008aa1d0e5ea84fcc62feb647c1de3e45310c0b2a0db894c12f3aaa556bf38a": (
        b"Subject:\x00a\x00b\nDate:\xff\xfea\x00\n\n"
    ),
    "6b41f33769ed3d7861399bb039a326fa0ee4accbf4435ab95bb1dfc75ff2ae56": (b"a1\n\n> d4"),
    "545c38b0922de19734fbffde62792c37c2aef6a3216cfa472449173165220f7d": (b""),
}


@pytest.mark.parametrize("fingerprint", FINGERPRINTS)
def test_a_fingerprint_never_changes(fingerprint):
    assert ParsedMessage(FINGERPRINTS[fingerprint]).fingerprint == fingerprint

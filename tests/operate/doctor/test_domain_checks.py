"""What `pbem doctor` says of a domain's SPF, DMARC and DKIM."""

import base64

import dkim
import pytest
from checkdmarc.utils import DNS_CACHE
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from pbem.operate.doctor.domain_checks import check_spf_record
from pbem.operate.doctor.findings import run_check
from pbem.settings import load_settings
from tests.support.commands import findings

DOMAIN = "club.example.org"


@pytest.fixture(autouse=True)
def _own_domain(host, smtp, nameserver):
    DNS_CACHE.clear()
    host.set(address=f"games@{DOMAIN}", nameserver=nameserver.address)


@pytest.mark.parametrize(
    ("spf", "dmarc", "verdicts"),
    [
        (["v=spf1 ip4:192.0.2.1 -all", "other text"], ["v=DMARC1; p=none"], ("ok", "ok")),
        ([], [], ("note", "note")),
        (["v=spf1 +all"], ["v=DMARC1; p=reject", "v=DMARC1; p=none"], ("note", "failed")),
        (["v=spf1 -all", "v=spf1 ip4:192.0.2.1 -all"], ["v=DMARC1; p=quarantine"], ("failed", "ok")),
        (["v=spf1 ip4:192.0.2 -all"], [], ("failed", "note")),
    ],
)
def test_a_missing_record_is_a_note_and_a_broken_one_fails(host, nameserver, spf, dmarc, verdicts):
    nameserver.text(DOMAIN, *spf)
    nameserver.text(f"_dmarc.{DOMAIN}", *dmarc)
    found = findings(host)
    assert (found["spf"][0], found["dmarc"][0]) == verdicts, found


@pytest.mark.parametrize(("included", "verdict"), [("_spf.google.com", "ok"), ("spf.example.net", "note")])
def test_spf_must_name_the_provider_that_sends(host, nameserver, included, verdict):
    """Only the one check runs, since the whole of doctor would connect to the outbox."""
    nameserver.text(DOMAIN, f"v=spf1 include:{included} ~all")
    nameserver.text(included, "v=spf1 ip4:192.0.2.1 ~all")
    settings = load_settings(host.home, host.environment, {"outbox": "smtp://smtp.gmail.com"})
    assert run_check("spf", check_spf_record, settings).verdict == verdict


def test_a_providers_domain_is_not_checked_and_a_silent_dns_is_only_a_note(host, nameserver):
    nameserver.records[DOMAIN, "MX"] = ["2 eur.olc.protection.outlook.com."]
    assert {"spf", "dmarc", "dns"} & set(findings(host)) == set()
    nameserver.is_broken = True
    assert findings(host)["dns"][0] == "note"


@pytest.mark.parametrize(
    ("signers", "is_published", "verdict", "said"),
    [
        (["example.org", "relay.example.net"], True, "ok", "valid signature of example.org"),
        (["relay.example.net"], True, "note", "does not count for DMARC"),
        ([DOMAIN], False, "failed", "publish the DKIM key"),
        ([], True, "note", "no signature"),
    ],
)
def test_the_round_trip_needs_a_signature_of_our_own(
    host, smtp, nameserver, signers, is_published, verdict, said
):
    key, encoding = rsa.generate_private_key(65537, 1024), serialization.Encoding
    private = key.private_bytes(
        encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    for signer in signers * is_published:
        nameserver.text(f"s1._domainkey.{signer}", f"v=DKIM1; k=rsa; p={base64.b64encode(public).decode()}")

    async def sign_and_deliver(server, session, envelope):
        raw = envelope.content
        for signer in signers:
            raw = dkim.sign(raw, b"s1", signer.encode(), private) + raw
        host.post(raw.replace(b"\r\n", b"\n"))
        return "250 OK"

    smtp.handle_DATA = sign_and_deliver
    with smtp.running():
        found = findings(host, "--roundtrip")["dkim"]
    assert (found[0], said in found[1]) == (verdict, True)

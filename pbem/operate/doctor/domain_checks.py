"""Check SPF, DMARC and DKIM for a domain of one's own, for `pbem doctor`."""

from contextlib import suppress

import dkim
from checkdmarc.dmarc import DMARCError, DMARCRecordNotFound, parse_dmarc_record, query_dmarc_record
from checkdmarc.spf import check_spf
from checkdmarc.utils import get_base_domain

from pbem.errors import PbemError
from pbem.operate.doctor.dns_records import asking, texts_at
from pbem.operate.doctor.findings import Advice
from pbem.operate.providers import provider_by_server
from pbem.settings import Server, Settings

_MOST_SIGNATURES = 5


def check_spf_record(settings: Settings) -> str:
    domain, outbox = settings.domain, settings.outbox
    provider = provider_by_server(outbox.host) if isinstance(outbox, Server) else None
    needed = provider.spf if provider else None
    with asking(settings) as resolver:
        if not any(text.lower().startswith(b"v=spf1") for text in texts_at(resolver, domain)):
            wanted = f'"v=spf1 include:{needed} ~all"' if needed else "that your provider gives"
            raise Advice(
                f"{domain} has no SPF record, so its mail may be refused; add the TXT record {wanted}."
            )
        # For one of its lookups checkdmarc ignores the resolver, and takes the nameservers.
        found = check_spf(domain, resolver=resolver, nameservers=resolver.nameservers)
    if not found["valid"]:
        raise PbemError(f"The SPF record of {domain} is broken ({found['error'].rstrip('.')}); mend it.")
    if found["parsed"]["all"] == "pass":
        raise Advice(f"The SPF record of {domain} lets anybody send as you; end it with ~all.")
    if needed and needed not in str(found["parsed"]):  # It may be included by way of another record.
        raise Advice(f"The SPF record of {domain} does not name your provider; add include:{needed} to it.")
    return f'{domain} has "{found["record"]}".'


def check_dmarc_record(settings: Settings) -> str:
    domain = settings.domain
    with asking(settings) as resolver:
        try:
            found = query_dmarc_record(domain, resolver=resolver, ignore_unrelated_records=True)
            parse_dmarc_record(found["record"], found["location"], resolver=resolver)
        except DMARCRecordNotFound:
            raise Advice(
                f'{domain} has no DMARC record; add the TXT record "v=DMARC1; p=none" at _dmarc.{domain}.'
            ) from None
        except DMARCError as error:
            raise PbemError(
                f"The DMARC record of {domain} is broken ({str(error).rstrip('.')}); mend it."
            ) from None
    return f'{found["location"]} has "{found["record"]}".'


def check_dkim_signature(settings: Settings, raw: bytes) -> str:
    """Check that a mail of ours has a valid signature of our own domain, which is what DMARC asks for."""
    domain, advice = settings.domain, f"switch DKIM on for {settings.domain} at your provider"
    message = dkim.DKIM(raw)
    count = sum(name.lower() == b"dkim-signature" for name, _ in message.headers)
    if not count:
        raise Advice(f"The mail had no signature; {advice}. Some providers sign only mail to other people.")
    signers = []
    with asking(settings) as resolver:

        def key_at(name: bytes, timeout: float) -> bytes | None:
            return next(iter(texts_at(resolver, name.decode(errors="replace"))), None)

        for number in range(min(count, _MOST_SIGNATURES)):
            with suppress(dkim.DKIMException):
                if message.verify(number, dnsfunc=key_at):
                    signers.append(message.domain.decode().lower())
    if not signers:
        raise PbemError(
            "The mail's signature does not verify; publish the DKIM key that your provider gives."
        )
    if ours := [signer for signer in signers if get_base_domain(signer) == get_base_domain(domain)]:
        return f"The mail had a valid signature of {ours[0]}."
    raise Advice(f"The mail was signed by {signers[0]}, which does not count for DMARC; {advice}.")

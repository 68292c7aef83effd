"""Look up a domain's records, and tell from them who keeps its mail."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dns.exception import DNSException
from dns.nameserver import Do53Nameserver
from dns.resolver import NXDOMAIN, NoAnswer, Resolver

from pbem.operate.doctor.findings import Advice
from pbem.operate.providers import Provider, provider_by_domain, provider_by_mx
from pbem.settings import Maildir, Settings

_EXAMPLES = ("example.com", "example.net", "example.org")  # Nobody can have a mailbox there (RFC 2606).


def provider_of(settings: Settings) -> Provider | None:
    """Return who keeps the server's mailbox, if we know them. Raise `Advice` if the DNS does not answer."""
    if (known := provider_by_domain(settings.domain)) or settings.domain in _EXAMPLES:
        return known
    with asking(settings) as resolver, suppress(NXDOMAIN, NoAnswer):
        best = min(resolver.resolve(f"{settings.domain}.", "MX"), key=lambda record: record.preference)
        return provider_by_mx(best.exchange.to_text(omit_final_dot=True).lower())
    return None


def sends_from_own_domain(settings: Settings) -> bool:
    """Return whether mail leaves from a domain whose records are the operator's to keep."""
    if isinstance(settings.outbox, Maildir) or settings.domain in _EXAMPLES:
        return False
    provider = provider_of(settings)
    return provider is None or (provider.hosts_domains and settings.domain not in provider.domains)


def texts_at(resolver: Resolver, name: str) -> list[bytes]:
    try:
        return [b"".join(each.strings) for each in resolver.resolve(f"{name.rstrip('.')}.", "TXT")]
    except (NXDOMAIN, NoAnswer):
        return []


@contextmanager
def asking(settings: Settings) -> Iterator[Resolver]:
    """Yield the resolver that the settings name, or else the system's."""
    try:
        resolver = Resolver(configure=settings.nameserver is None)
        if settings.nameserver:
            resolver.nameservers = [Do53Nameserver(*settings.nameserver)]
        yield resolver
    except DNSException:
        raise Advice(
            f"The DNS gave no answer about {settings.domain}; try later, or set nameserver."
        ) from None

"""A disk that fills up, and mail servers that drop and refuse."""

import asyncio
import io
import multiprocessing
import resource
import socket
import subprocess
from contextlib import contextmanager, suppress
from random import Random

from aiosmtpd.smtp import SMTP

from pbem.mail.transports import maildir


class SmallDisk:
    """A tmpfs. Without the right to mount one, workers are to limit the size of their files instead."""

    def __init__(self, path):
        self.path, self.largest_file = path, resource.RLIM_INFINITY

    @contextmanager
    def mounted(self):
        self.path.mkdir()
        command = ["mount", "-t", "tmpfs", "-o", "size=400m,mode=755", "tmpfs", self.path]
        self.is_mounted = subprocess.run(command, capture_output=True).returncode == 0
        try:
            yield self
        finally:
            if self.is_mounted:
                subprocess.run(["umount", "--lazy", self.path], check=True)

    @contextmanager
    def full(self):
        with (self.path / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
            while self.is_mounted:
                ballast.write(bytes(2**20))
        self.largest_file = resource.RLIM_INFINITY if self.is_mounted else 1
        try:
            yield
        finally:
            self.largest_file = resource.RLIM_INFINITY
            (self.path / "ballast").unlink()


class _Moody:
    def __init__(self, received, chance):
        self.received, self.chance = received, chance

    async def handle_RCPT(self, server, session, envelope, address, options):
        roll = self.chance.random()
        if roll < 0.04:
            return "451 4.7.1 Greylisted" if roll < 0.03 else "550 5.4.5 Daily user sending limit exceeded"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        roll = self.chance.random()
        if roll > 0.01:
            maildir.add(self.received, io.BytesIO(envelope.content))
        if roll < 0.02:  # before it has taken the mail, or after
            server.transport.abort()
        return "250 OK"


async def _serve(imap, smtp, real_imap_port, received, chance):
    async def pump(reader, writer):
        with suppress(OSError):
            while (data := await reader.read(65536)) and chance.random() > 0.003:
                writer.write(data)
        writer.transport.abort()

    async def relay(reader, writer):
        their_reader, their_writer = await asyncio.open_connection("127.0.0.1", real_imap_port)
        await asyncio.gather(pump(reader, their_writer), pump(their_reader, writer))

    handler, loop = _Moody(received, chance), asyncio.get_running_loop()
    await loop.create_server(lambda: SMTP(handler, hostname="mx.example.org"), sock=smtp)
    await (await asyncio.start_server(relay, sock=imap)).serve_forever()


@contextmanager
def unreliable_servers(real_imap_port, received, seed):
    """Gives the ports of a relay to an IMAP server, and of an SMTP server that delivers to `received`."""
    maildir.create(received)
    with socket.create_server(("127.0.0.1", 0)) as imap, socket.create_server(("127.0.0.1", 0)) as smtp:
        serving = multiprocessing.get_context("fork").Process(
            target=lambda: asyncio.run(_serve(imap, smtp, real_imap_port, received, Random(seed)))
        )
        serving.start()
        try:
            yield imap.getsockname()[1], smtp.getsockname()[1]
        finally:
            serving.kill()
            serving.join()

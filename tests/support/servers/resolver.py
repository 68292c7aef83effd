"""A DNS server on loopback, which knows only what a test tells it and asks nobody else."""

import socketserver
import threading
from contextlib import contextmanager

import dns.message
import dns.rcode
import dns.rrset


class Nameserver:
    """`records[name, type]` is a list of records as a zone file writes them. `asked` lists the questions."""

    def __init__(self):
        self.forget()

    def forget(self):
        self.records, self.asked, self.is_broken = {}, [], False

    def text(self, name, *texts):
        pieces = ([text[at : at + 200] for at in range(0, len(text), 200)] for text in texts)
        self.records[name, "TXT"] = [" ".join(f'"{piece}"' for piece in each) for each in pieces]

    def answer(self, wire):
        query = dns.message.from_wire(wire)
        response, (question,) = dns.message.make_response(query), query.question
        name, kind = question.name.to_text(omit_final_dot=True), question.rdtype.name
        self.asked.append((name, kind))
        if self.is_broken:
            response.set_rcode(dns.rcode.SERVFAIL)
        elif records := self.records.get((name, kind)):
            response.answer.append(dns.rrset.from_text_list(question.name, 0, "IN", kind, records))
        elif all(name != known for known, _ in self.records):
            response.set_rcode(dns.rcode.NXDOMAIN)
        return response.to_wire(max_size=4096)

    @contextmanager
    def running(self):
        def handle(request, client, server):
            wire, connection = request
            connection.sendto(self.answer(wire), client)

        with socketserver.UDPServer(("127.0.0.1", 0), handle) as server:
            self.address = f"127.0.0.1:{server.server_address[1]}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield self
            server.shutdown()

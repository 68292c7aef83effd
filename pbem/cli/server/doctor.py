"""Define `pbem doctor`."""

from dataclasses import asdict
from pathlib import Path

import click

from pbem.cli.help import examples
from pbem.cli.output import exit_with, json_option, print_json, safe
from pbem.operate.doctor.checks import examine
from pbem.operate.doctor.findings import Finding
from pbem.operate.doctor.roundtrip import examine_round_trip
from pbem.settings import load_settings

_COLOURS = {"ok": "green", "note": "yellow", "failed": "red"}


@click.command(epilog=examples("pbem doctor", "pbem doctor --roundtrip --wait 300"))
@click.option("--roundtrip", is_flag=True, help="Also send a mail to the server itself, and wait for it.")
@click.option(
    "--wait", metavar="SECONDS", type=click.IntRange(1), default=120, help="For how long. Default: 120."
)
@json_option
@click.pass_obj
def doctor(home: Path, roundtrip: bool, wait: int, as_json: bool) -> None:
    """Check the settings, the database, both logins and the ticks."""
    findings: list[Finding] = []

    def show(finding: Finding) -> None:
        findings.append(finding)
        if not as_json:
            verdict = click.style(f"{finding.verdict:7}", fg=_COLOURS[finding.verdict])
            click.echo(f"{verdict}{finding.check:13}{safe(finding.detail)}")

    for finding in examine(home):
        show(finding)
    if roundtrip and len(findings) > 1:  # Settings that do not load are the only finding.
        for finding in examine_round_trip(load_settings(home), wait):
            show(finding)
    if as_json:
        print_json([asdict(finding) for finding in findings])
    failed = [finding.check for finding in findings if finding.verdict == "failed"]
    exit_with([f"These checks failed: {', '.join(failed)}."] if failed else [])

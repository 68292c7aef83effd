import gc
import os
import shutil
import socket
from datetime import timedelta
from functools import lru_cache

import pytest
from freezegun import freeze_time
from hypothesis import HealthCheck, settings
from sqlalchemy import event

from pbem.store import sqlite

pytest.register_assert_rewrite("tests.support")
from tests.support.host import INSTALLED, START, Host  # noqa: E402
from tests.support.mails import Mails  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402

pytest_plugins = ["tests.support.fixtures"]
gc.set_threshold(50_000)  # SQLAlchemy and pydantic leave so many objects that collecting them is slow.

_QUIET = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=200, database=None, **_QUIET)
settings.register_profile("long", max_examples=20_000, **_QUIET)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="Write the playthroughs' mails afresh.")
    parser.addoption("--postgres", action="store_true", help="Run on PostgreSQL all that runs on SQLite.")


def pytest_generate_tests(metafunc):
    if "host" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("databases")
        if marker or metafunc.config.getoption("--postgres"):
            metafunc.parametrize("host", marker.args if marker else ["postgresql"], indirect=True)


def pytest_itemcollected(item):
    is_on_postgres = hasattr(item, "callspec") and item.callspec.params.get("host") == "postgresql"
    if is_on_postgres or {"postgres", "dovecot"} & set(item.fixturenames):
        item.add_marker("servers")


@pytest.fixture(scope="session", autouse=True)
def _quick_sqlite():
    """Share engines and skip syncing, or each command would compile its SQL and wait for the disk."""
    durable = sqlite._engine

    @lru_cache(maxsize=16)
    def quick(path):
        engine = durable(path)
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = OFF"))
        return engine

    quick.durable = durable
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite, "_engine", quick)
        yield


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path, nameserver):
    """No test may reach a developer's own server, a real resolver or a real provider."""
    for name in list(os.environ):
        if name.startswith("PBEM_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "no home"))
    monkeypatch.setenv("PBEM_NAMESERVER", nameserver.address)
    monkeypatch.setenv("PBEM_MICROSOFT_AUTHORITY", "unset")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getaddrinfo", _look_up_only_loopback)


def _look_up_only_loopback(host, *arguments, look_up=socket.getaddrinfo, **named):
    if host not in ("localhost", "::1") and not str(host).startswith("127."):
        pytest.fail(f"A test tried to reach {host}.")
    return look_up(host, *arguments, **named)


@freeze_time(INSTALLED)  # Mail from before the installation is ignored, so that must precede every test.
def _prepare(home, **settings):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PBEM_")]:
            patch.delenv(name)
        host = Host(home)
        host.set(**settings)
        host.pbem("init", "--address", "games@example.org")
        for name in ("Ann", "Ben", "Cleo", "Dev"):
            host.pbem("player", "add", name, f"{name.lower()}@example.com")
    return home


@pytest.fixture(scope="session")
def _prepared_home(tmp_path_factory):
    return _prepare(tmp_path_factory.mktemp("prepared") / "home")


@pytest.fixture(scope="session")
def postgres():
    with Postgres().running() as server:
        yield server


@pytest.fixture(scope="session")
def _prepared_postgres(postgres, tmp_path_factory):
    url = postgres.new_database()
    return _prepare(tmp_path_factory.mktemp("prepared") / "home", database=url), url


@pytest.fixture
def host(request, tmp_path, tmp_path_factory):
    """Provide a server with Ann, Ben, Cleo and Dev, and no games."""
    if getattr(request, "param", "sqlite") == "sqlite":
        # Every test has the same path, so that all share one engine with its compiled SQL.
        home = tmp_path_factory.getbasetemp() / "running" / "a home"
        yield Host(shutil.copytree(request.getfixturevalue("_prepared_home"), home))
        sqlite._engine(home / "pbem.db").dispose()
        home.parent.rename(tmp_path / "as the test left it")
        return
    postgres, (home, template) = map(request.getfixturevalue, ("postgres", "_prepared_postgres"))
    host = Host(shutil.copytree(home, tmp_path / "a home"))
    host.set(database=postgres.new_database(like=template))
    yield host
    postgres.drop(host.postgres_url)


@pytest.fixture
def clock():
    """Freeze time at Friday 8 January 2100, 09:00, until the test moves it."""
    with freeze_time(START) as frozen:
        yield frozen


@pytest.fixture
def wait(clock, host):
    """Provide a function that lets time pass, with a tick every twelve hours, and returns the mails."""

    def waiting(**length):
        mails, left = Mails(), timedelta(**length)
        while left:
            clock.tick(step := min(left, timedelta(hours=12)))
            left -= step
            mails += host.tick()
        return mails

    return waiting


@pytest.fixture
def one_mail_a_game(monkeypatch):
    """Let each new game open in a mail of its own, however many begin at once."""
    monkeypatch.setattr("pbem.outbound.grouping._SEVERAL_NEW_GAMES", float("inf"))


@pytest.fixture
def turn(host):
    """Provide Ann's first turn mail of game 1, against Ben in garden A."""
    host.niya("Ann", "Ben")
    return host.tick().to("Ann")

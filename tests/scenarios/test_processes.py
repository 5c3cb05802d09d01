"""Real processes, really stopped, killed and starved."""

import math
import resource
import signal
import sqlite3
import subprocess
import threading
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.fakes.clock import FakeClock
from tests.fakes.servers import eventually
from tests.world import DRAFTWELL, World, draftwell

sqlite_only = pytest.mark.usefixtures("on_sqlite")


@pytest.fixture
def on_sqlite(database_url):
    if not database_url.startswith("sqlite"):
        pytest.skip("It is about SQLite's file.")


@pytest.fixture
def world(model, database_url, monkeypatch):
    """Its clock starts a little behind the real one, which the processes read."""
    clock = FakeClock(datetime.now(UTC) - timedelta(minutes=30))
    with closing(World(clock=clock, database_url=database_url)) as world:
        monkeypatch.setenv("DRAFTWELL_GOOGLE_URL", world.server.url)
        monkeypatch.setenv("DRAFTWELL_DATABASE_URL", database_url)
        yield world


@pytest.fixture
def start():
    with ExitStack() as started:

        def start(*arguments):
            process = started.enter_context(
                subprocess.Popen([DRAFTWELL, *arguments], stderr=subprocess.PIPE, text=True)
            )
            started.callback(process.kill)
            return process

        yield start


def run_here(world, **options):
    """One more pass, without the cost of a process."""
    world.clock.advance(hours=1)
    return world.run(**options)


def test_a_kill_right_after_the_create_leaves_one_draft(world, start):
    mail = world.receive()
    world.server.after("drafts.create", lambda _: (process.kill(), process.wait()))
    process = start("run", "--once")
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    draft = world.draft_for(mail)
    assert [row["status"] for row in world.drafts()] == ["creating"]
    run_here(world)
    assert (world.draft_for(mail), world.state(mail)) == (draft, "drafted")


def test_cron_steps_back_from_the_service_which_stops_without_waiting_for_the_model(world, model, start):
    answer = threading.Event()
    model.script("Analysis", times=1, answer=lambda _: answer.wait() and None)
    mail = world.receive()
    service = start("run")
    try:
        eventually(lambda: model.requests)
        assert "another process" in draftwell("run", "--once").stderr
        service.terminate()
        assert "Traceback" not in service.communicate(timeout=60)[1]
    finally:
        answer.set()
    assert (service.returncode, world.state(mail)) == (0, "pending")
    run_here(world)
    assert world.draft_for(mail)


@sqlite_only
def test_a_disk_that_fills_up_after_the_create_loses_nothing(world, start):
    """The kernel refuses every write to a file, as it does on a full disk."""
    mail = world.receive()
    world.server.after("drafts.create", lambda _: resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0)))
    process = start("run", "--once")
    told = process.communicate()[1]
    assert (process.returncode, "Nothing was lost" in told, "Traceback" in told) == (1, True, False), told
    draft = world.draft_for(mail)
    run_here(world)
    assert (world.draft_for(mail), world.state(mail)) == (draft, "drafted")


@sqlite_only
def test_a_locked_database_fails_the_pass_and_not_the_mail(world, monkeypatch):
    monkeypatch.setattr("db.drivers.BUSY_SECONDS", 0)
    world.restart()
    mail = world.receive()
    with closing(sqlite3.connect(world.workspace.store.url.database, check_same_thread=False)) as other:
        world.server.after("drafts.create", lambda _: other.execute("BEGIN EXCLUSIVE"))
        (told,) = world.run(failing=True).failures
        assert "locked" in told
        world.run(failing=True)
        assert world.state(mail) == "pending"  # looking needs no lock
    draft = world.draft_for(mail)
    world.run()
    assert (world.draft_for(mail), world.state(mail)) == (draft, "drafted")


def test_status_exits_non_zero_only_while_a_mailbox_is_stalled(world):
    world.clock.advance(hours=-3)
    world.run()
    world.server.fail(None, 503, times=math.inf)
    world.run(failing=True)
    assert "503" in draftwell("status", status=1).stdout
    world.server.clear_faults()
    world.clock.advance(hours=3)
    world.run()
    draftwell("status")


@sqlite_only
def test_an_idle_pass_loads_nothing_that_only_drafting_needs(world, monkeypatch):
    world.drafted()
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    loaded = {line.rpartition("|")[2].strip() for line in draftwell("run", "--once").stderr.splitlines()}
    assert "pipeline.jobs.passes" in loaded
    assert loaded.isdisjoint({"numpy", "jinja2", "langgraph", "openai", "alembic"})

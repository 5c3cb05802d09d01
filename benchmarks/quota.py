"""Gmail REST units, on a simulated clock, with the fake Gmail enforcing its quota and 80 ms of latency."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from statistics import median

from benchmarks.figure import Figure
from benchmarks.mail import Writer
from benchmarks.stage import catch_up, deliver, queued, stage
from tests.fakes.gmail_server import Call
from tests.world import World

CEILING = 6000  # units a minute
POLL_SECONDS = 60


def measure(writer: Writer) -> Iterator[Figure]:
    yield from _first_sync(writer)
    yield from _backfill(writer)


@contextmanager
def _mailbox(writer: Writer, messages: int, days: int) -> Iterator[World]:
    with stage(embedding_model="none") as (world, _):
        world.server.units_per_minute, world.server.latency = CEILING, 0.08
        deliver(world, writer.history(messages, world.clock.now(), days))
        yield world


def _units(world: World) -> int:
    return world.server.units.total()


def _first_sync(writer: Writer) -> Iterator[Figure]:
    with _mailbox(writer, 1000, 51) as world:
        drafting = _watch_drafting(world)
        catch_up(world)
        names = ("drafts.create", "drafts.get", "drafts.list", "threads.modify", "messages.modify")
        on_drafts = sum(call.units for call in world.server.calls if call.name in names)
        yield Figure("Gmail units, first sync", _units(world) - on_drafts, "units", at_most=30_000)
        yield Figure(f"  with its {len(drafting)} drafts written and labelled", _units(world), "units")

        before = _units(world)
        world.run()
        yield Figure("Gmail units, idle poll", _units(world) - before, "units", at_most=2)

        before = _units(world)
        question = world.receive()
        world.run()
        assert world.draft_for(question)
        yield Figure("Gmail units, one mail to its draft", _units(world) - before, "units", at_most=130)


def _backfill(writer: Writer) -> Iterator[Figure]:
    """A mailbox that is too large to finish, polled as the scheduler would. New mail just misses each poll."""
    with _mailbox(writer, 12_000, 360) as world:
        drafting, start, arrivals = _watch_drafting(world), world.clock.now(), {}
        end = start + timedelta(minutes=20)

        def arrive(call: Call) -> None:
            if (now := world.clock.now()) < end - timedelta(minutes=2):
                [question] = writer.thread(now, [writer.text(120)])
                arrivals[world.gmail.receive(question.raw, ["INBOX"], now).thread_id] = now

        world.server.after("history.list", arrive, times=float("inf"))
        world.server.before("messages.get", arrive, times=1)  # the first poll has no history to list
        while world.clock.now() < end:
            world.clock.advance(-(world.clock.now() - start).total_seconds() % POLL_SECONDS - POLL_SECONDS)
            world.run()
        assert queued(world)
        waits = [(drafting[thread_id][0] - arrived).total_seconds() for thread_id, arrived in arrivals.items()]
        minutes = -((start - world.clock.now()).total_seconds() // POLL_SECONDS)
        first = min(units for _, units in drafting.values())
        yield Figure("Gmail units until the first draft, among 12,000 messages", first, "units", at_most=18_000)
        yield Figure("Share of the quota used in backfill", 100 * _units(world) / minutes / CEILING, "%", at_least=90)
        yield Figure("Calls refused in backfill", world.server.refusals, "calls", at_most=0)
        yield Figure(f"Wait for the draft of mail that just missed a {POLL_SECONDS} s poll, median", median(waits), "s")
        yield Figure("  the longest", max(waits), "s", at_most=POLL_SECONDS)


def _watch_drafting(world: World) -> dict[str, tuple[datetime, int]]:
    """For each thread that gets a draft: when, and how many units had been spent by then."""
    seen: dict[str, tuple[datetime, int]] = {}

    def note(call: Call) -> None:
        seen[call.json["message"]["threadId"]] = world.clock.now(), _units(world)

    world.server.after("drafts.create", note, times=float("inf"))
    return seen

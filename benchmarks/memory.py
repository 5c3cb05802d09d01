"""The resident memory of the real service, while 10,000 messages pass through it from the fake Gmail."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.mail import Writer
from benchmarks.stage import deliver, stage
from db.models.messages import Message, State
from pipeline.clock import Clock
from tests.world import DRAFTWELL, World

WAVES, WAVE = 10, 1000
FLAT = 20  # MB, which is 5% of the target


def measure(writer: Writer) -> Iterator[Figure]:
    with stage(clock=Clock()) as (world, model):
        model.script("Analysis", answer=lambda request: {"triage": "notify" if request.tokens % 10 else "respond"})
        unhurried = {"DRAFTWELL_GMAIL_UNITS_PER_MINUTE": "100000000", "DRAFTWELL_DAILY_TOKENS": "100000000"}
        settings = unhurried | {"DRAFTWELL_GOOGLE_URL": world.server.url, "DRAFTWELL_POLL_SECONDS": "1"}
        with subprocess.Popen([DRAFTWELL, "run"], env=os.environ | settings, stderr=subprocess.DEVNULL) as service:
            try:
                megabytes = []
                for wave in range(1, WAVES + 1):
                    deliver(world, writer.history(WAVE, world.clock.now(), days=0.01))
                    while _handled(world) < wave * WAVE:
                        assert service.poll() is None
                        assert not _failing(world), _failing(world)
                        time.sleep(1)
                    time.sleep(3)
                    megabytes.append(_resident(service.pid))
                    model.requests.clear()
            finally:
                service.terminate()
        yield Figure(
            f"The service at rest, after 10,000 messages and {len(world.drafts())} drafts", megabytes[-1], "MB", 400
        )
    yield Figure("  its growth since the 2,000th", megabytes[-1] - megabytes[1], "MB", at_most=FLAT)


def _handled(world: World) -> int:
    with world.workspace.store.begin() as tx:
        return tx.query(Message.id).filter(Message.state != State.PENDING).count()


def _failing(world: World) -> list[str]:
    with world.workspace.store.begin() as tx:
        return [error for (error,) in tx.query(Message.error).filter(Message.error != "")]


def _resident(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

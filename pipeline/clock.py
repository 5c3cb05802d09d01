"""Time, as something that can be handed in, so that a replay or a benchmark can run on its own."""

import threading
from collections.abc import Callable
from datetime import UTC, datetime, timedelta


class Stopping(BaseException):
    """The service was asked to stop. What is unfinished stays in the store for the next start."""


class Clock:
    def __init__(self) -> None:
        self.stop = threading.Event()

    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, seconds: float) -> None:
        if self.stop.wait(seconds):
            raise Stopping

    def check(self) -> None:
        """Marks a point at which it is safe to stop."""
        if self.stop.is_set():
            raise Stopping


class Interlude:
    """Something to do at regular times, in the pauses of longer work."""

    def __init__(self, act: Callable[[], None], every: timedelta, clock: Clock) -> None:
        self._act, self._every, self._clock = act, every, clock
        self._due_at: datetime | None = clock.now() + every

    def is_due(self) -> bool:
        return self._due_at is not None and self._clock.now() >= self._due_at

    def play_if_due(self) -> None:
        if self._due_at and self.is_due():
            due_at, self._due_at = self._due_at, None  # it does not interrupt itself
            self._act()
            self._due_at = due_at + self._every * ((self._clock.now() - due_at) // self._every + 1)

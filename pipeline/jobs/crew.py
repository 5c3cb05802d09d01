"""Works through messages with several model calls in flight, so that one message's failure holds up no other."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from agents.model import ModelError, ModelUnavailable
from db.errors import StoreError
from db.models.messages import Message, Stage
from db.queries import messages, runs
from pipeline.desk import Desk
from pipeline.errors import Problem, as_problem, halts_mailbox
from pipeline.records.states import back_off

Finish = Callable[[], None]
Think = Callable[[], Finish]  # runs in a thread of its own, and so must not use the mailbox
Prepare = Callable[[int], Think | None]

TOKENS_PER_DRAFT = 3500


def work_through(desk: Desk, message_ids: Iterable[int], prepare: Prepare, reserved: Callable[[], int] = int) -> None:
    """`reserved` gives the tokens of today's budget that this work must leave alone."""
    crew = _Crew(desk)
    try:
        for message_id in message_ids:
            crew.wait_until_fewer_than(desk.workspace.settings.model_concurrency)
            if desk.interlude and desk.interlude.is_due():
                crew.wait_until_fewer_than(1)
                desk.interlude.play_if_due()
            if crew.busy and tokens_left(desk) <= reserved() + crew.busy * TOKENS_PER_DRAFT:
                crew.wait_until_fewer_than(1)
            if desk.model_unavailable or tokens_left(desk) <= reserved():
                break
            if message_id not in desk.failed and not _was_dropped(desk, message_id):
                with crew.guarding(message_id):
                    crew.start(message_id, prepare(message_id))
        crew.wait_until_fewer_than(1)
    except (Problem, StoreError):
        crew.wait_until_fewer_than(1, finishing=False)  # no thread may outlive the mailbox's lock
        raise


def tokens_left(desk: Desk) -> float:
    settings = desk.workspace.settings
    if not settings.model:
        return float("inf")
    with desk.begin() as tx:
        return settings.daily_tokens - runs.tokens_since(tx, desk.id, desk.workspace.today())


def owed_to_drafts(desk: Desk) -> int:
    """A backlog must not spend the whole day's tokens on analysis or learning."""
    with desk.begin() as tx:
        return TOKENS_PER_DRAFT * messages.count_at(tx, desk.id, Stage.REPLY)


def _was_dropped(desk: Desk, message_id: int) -> bool:
    """An interlude may have found that the owner deleted it."""
    if not desk.polls_meanwhile:
        return False
    with desk.begin() as tx:
        return tx.get(Message, message_id) is None


class _Crew:
    def __init__(self, desk: Desk) -> None:
        self.busy = 0
        self._desk = desk
        self._done: SimpleQueue[tuple[int, Finish | BaseException]] = SimpleQueue()

    def start(self, message_id: int, think: Think | None) -> None:
        if think is None:
            return
        if not self._desk.workspace.settings.model:
            think()()
            return

        def run() -> None:
            try:
                self._done.put((message_id, think()))
            except BaseException as error:
                self._done.put((message_id, error))

        self.busy += 1
        threading.Thread(target=run, daemon=True).start()  # so that stopping need not wait for a slow model

    def wait_until_fewer_than(self, count: int, *, finishing: bool = True) -> None:
        self._desk.workspace.clock.check()
        while self.busy >= count:
            self._desk.workspace.clock.check()
            with suppress(Empty):
                message_id, result = self._done.get(timeout=0.2)
                self.busy -= 1
                if finishing:
                    with self.guarding(message_id):
                        if isinstance(result, BaseException):
                            raise result
                        result()

    @contextmanager
    def guarding(self, message_id: int) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except ModelError as error:
            self._fail(message_id, str(error), own_fault=not isinstance(error, ModelUnavailable))
        except Exception as error:
            if halts_mailbox(problem := as_problem(error)):
                raise
            self._fail(message_id, str(problem), own_fault=True)

    def _fail(self, message_id: int, error: str, *, own_fault: bool) -> None:
        desk = self._desk
        desk.failed.add(message_id)
        desk.model_unavailable |= not own_fault
        desk.report.failures.append(f"Message {message_id} is still pending. {error}")
        with desk.begin() as tx:
            message = tx.get_one(Message, message_id)
            if message.stage and own_fault:
                back_off(message, error, desk.now())
            elif message.stage:
                message.error = error

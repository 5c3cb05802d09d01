"""Runs the graph for each message that wants a reply, and saves what the judge approves."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import lru_cache, partial
from typing import cast

from agents.outcomes import Answer, Approved, NeedsOwner, Question, Result, Skipped
from db import checkpoints
from db.models.drafts import Run, Status
from db.models.messages import Message, Origin, Stage, State
from db.queries import drafts, messages, runs
from pipeline.briefing.aids import Aids
from pipeline.briefing.briefer import Briefer
from pipeline.briefing.exclusions import Exclusions
from pipeline.calendar.holding import keep_offers
from pipeline.desk import Desk
from pipeline.drafts.placing import blocked_by, place
from pipeline.jobs.crew import Finish, Think, work_through
from pipeline.jobs.indexing import index
from pipeline.jobs.sorting import sort_new_mail
from pipeline.mailboxes.interface import Listed, Need
from pipeline.records.reading import read
from pipeline.records.requests import envelope_for
from pipeline.records.states import settle, unaddressable
from pipeline.records.threads import parent_of

CONTEXT_MESSAGES = 4
TIMES_KEEP = timedelta(hours=1)


def reply_to(desk: Desk, message_ids: Sequence[int]) -> None:
    @lru_cache(maxsize=1)
    def briefer_after(polls: int) -> Briefer:
        index(desk)
        return Briefer(desk.workspace, desk.id, desk.owner)

    desk.aids = desk.aids or Aids(desk)
    work_through(desk, message_ids, partial(_prepare, desk, briefer_after, desk.aids))
    with desk.begin() as tx:
        checkpoints.prune(tx)


def _prepare(desk: Desk, briefer_after: Callable[[int], Briefer], aids: Aids, message_id: int) -> Think | None:
    _fetch_context(desk, message_id)
    with desk.begin() as tx:
        message = tx.get_one(Message, message_id)
        thread = messages.thread(tx, desk.id, message.thread_id)
        live, run = drafts.live_in(tx, desk.id, message.thread_id), runs.open_for(tx, message_id)
        if message.stage != Stage.REPLY or (live and live.status in (Status.CREATING, Status.REMOVING)):
            return None
        envelope = envelope_for(message, desk.owner)
        if reason := Exclusions.load(tx).reason(thread):
            settle(tx, message_id, State.IGNORED, reason)
            return None
        if fate := unaddressable(envelope):
            settle(tx, message_id, *fate)
            return None
    if blocked_by(desk, message, live):
        return None
    if desk.dry_run and run and run.answer and (run.question or {}).get("kind") == "tool":
        return None  # an approved call waits for a real pass
    # Saving it failed, or was a dry run: no need to write it again.
    if run and run.outcome == Approved.name and not _has_stale_times(desk, run):
        _save(desk, message_id, run.body)
        return None
    brief = briefer_after(desk.polls_meanwhile).gather(message, thread, envelope, max(desk.now(), message.received_at))
    run = run if run and run.answer else _start_run(desk, message_id)
    model, hold = desk.workspace.model(desk.id, message_id), desk.workspace.settings.hold_drafts
    calendar = aids.calendar(message, thread, brief, run.id) if model else None
    toolbox = aids.toolbox(message, run.id) if model else None

    def think() -> Finish:
        from agents.graph import build_graph, run_graph

        with checkpoints.checkpointer(desk.workspace.store) as saver:
            graph = build_graph(model, hold=hold, checkpointer=saver, calendar=calendar, toolbox=toolbox)
            result = run_graph(
                graph, brief, run.key, cast(Answer | None, run.answer), cast(Question | None, run.question)
            )
        return partial(_finish, desk, run.id, result)

    return think


def _has_stale_times(desk: Desk, run: Run) -> bool:
    """What the owner has had a hand in is not written again."""
    taken = {step["step"] for step in run.steps}
    return "scheduler" in taken and "owner" not in taken and desk.now() - run.started_at > TIMES_KEEP


def _fetch_context(desk: Desk, message_id: int) -> None:
    """Old unanswered mail is not fetched until a reply needs it."""
    with desk.begin() as tx:
        message = tx.get_one(Message, message_id)
        thread = messages.thread(tx, desk.id, message.thread_id)
        is_whole = not message.envelope["references"] or parent_of(thread, message)
        if not message.remote_id or (is_whole and not message.headers_only) or runs.open_for(tx, message_id):
            return
    stored = {each.remote_id for each in thread if not each.headers_only}
    glimpses = (desk.mailbox.look(message.thread_id).messages or ())[-CONTEXT_MESSAGES - 1 :]
    read(desk, [Listed(each.id, message.thread_id, Need.NEW) for each in glimpses if each.id not in stored])
    sort_new_mail(desk)


def _start_run(desk: Desk, message_id: int) -> Run:
    with desk.begin() as tx:
        if unfinished := runs.open_for(tx, message_id):
            tx.delete(unfinished)
        run = Run(mailbox_id=desk.id, message_id=message_id, started_at=desk.now())
        tx.add(run)
    return run


def _finish(desk: Desk, run_id: int, result: Result) -> None:
    outcome = result.outcome
    with desk.begin() as tx:
        run = tx.get_one(Run, run_id)
        run.outcome, run.reason, run.steps = outcome.name, outcome.reason, result.steps
        run.question = run.answer = None
        run.sources = [
            {
                "kind": source.kind,
                "ref": source.ref,
                "date": source.date and source.date.isoformat(),
                "text": source.text,
            }
            for source in result.sources
        ]
        if not run.open:
            return  # the thread moved on meanwhile
        if isinstance(outcome, Approved):
            run.body = outcome.body
            keep_offers(tx, desk, run, result.offers)
        else:
            settle(
                tx, run.message_id, State.NOTIFY if isinstance(outcome, Skipped) else State.NEEDS_YOU, outcome.reason
            )
        if isinstance(outcome, NeedsOwner):
            run.open, run.question = True, dict(outcome.question)
    if isinstance(outcome, Approved):
        _save(desk, run.message_id, outcome.body)


def _save(desk: Desk, message_id: int, body: str) -> None:
    with desk.begin() as tx:
        message = tx.get_one(Message, message_id)
        if message.origin == Origin.API:
            settle(tx, message_id, State.DRAFTED, "Its reply goes back through the API.")
            return
        if desk.dry_run:
            message.reason = "A dry run approved a draft. The next real pass saves it."
    if desk.dry_run:
        desk.report.rehearsed.append(message_id)
    else:
        place(desk, message, body)

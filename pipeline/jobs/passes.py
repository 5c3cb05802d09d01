"""A pass over one mailbox: the one entry point of the service, of cron and of workers."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from db.errors import StoreError
from db.models.messages import Stage
from pipeline.clock import Interlude
from pipeline.desk import Desk, Report, open_desk
from pipeline.errors import Outage, Problem, SignInRefused, as_problem
from pipeline.jobs.fetch import fetch_history, fetch_new, fetch_sent
from pipeline.jobs.follow_ups import follow_up
from pipeline.jobs.indexing import index
from pipeline.jobs.labelling import label_threads
from pipeline.jobs.learning import learn
from pipeline.jobs.process import process
from pipeline.jobs.reply import reply
from pipeline.jobs.tidying import tidy
from pipeline.mailboxes.polling import seconds_between_polls
from pipeline.workspace import Workspace, database_problem

Job = Callable[[Desk], None]

MAILBOXES_AT_ONCE = 8


def everything(desk: Desk) -> None:
    """New mail gets its draft before any quota goes to history, and does not wait for a backlog."""
    every = timedelta(seconds=seconds_between_polls(desk.workspace.settings, desk.account.route))
    desk.interlude = poll = Interlude(partial(_poll_meanwhile, desk), every, desk.workspace.clock)
    _answer_new_mail(desk)
    if fetch_history(desk):
        _work_on_history(desk)
    poll.play_if_due()
    if desk.polls_meanwhile and fetch_sent(desk):  # no pass will use that poll's quota
        _work_on_history(desk)
    index(desk)
    poll.play_if_due()


def fetch_job(desk: Desk) -> None:
    fetch_new(desk)
    fetch_history(desk)


def process_job(desk: Desk) -> None:
    process(desk)
    _on_the_side(desk, learn, follow_up)
    index(desk)


def reply_job(desk: Desk) -> None:
    reply(desk)
    label_threads(desk)


def _answer_new_mail(desk: Desk) -> None:
    fetch_new(desk)
    process(desk)
    _on_the_side(desk, learn, follow_up)
    reply_job(desk)


def _poll_meanwhile(desk: Desk) -> None:
    """The poll that a long pass would otherwise keep out."""
    desk.backlog = frozenset([*desk.due(Stage.ANALYSE), *desk.due(Stage.REPLY)])
    desk.indexed, desk.polls_meanwhile = False, desk.polls_meanwhile + 1
    _answer_new_mail(desk)
    desk.backlog = frozenset()


def _work_on_history(desk: Desk) -> None:
    desk.indexed = False
    process(desk)
    _on_the_side(desk, follow_up)
    reply_job(desk)


def _on_the_side(desk: Desk, *jobs: Job) -> None:
    """Drafts do not wait for these to be mended."""
    for job in jobs:
        with desk.containing(f"The {job.__name__} job failed."):
            job(desk)


def run_pass(
    workspace: Workspace, mailbox_id: int, job: Job = everything, *, wait: bool = False, dry_run: bool = False
) -> Report | None:
    """Never raises for a mailbox's own troubles: they are in the report. None if another process has the mailbox."""
    report = None
    try:
        with open_desk(workspace, mailbox_id, wait=wait, dry_run=dry_run) as desk:
            if desk:
                report = desk.report
                tidy(desk)
                _attempt(desk, job)
    except StoreError as error:
        report = report or Report(f"Mailbox {mailbox_id}")
        report.failures.append(f"{database_problem(error)} Nothing was lost in this pass.")
    return report


def _attempt(desk: Desk, job: Job) -> None:
    account = desk.account
    if account.refused_at or (account.retry_at and account.retry_at > desk.now()):
        desk.report.failures.append(account.problem)
        return
    try:
        job(desk)
    except StoreError:
        raise
    except Exception as error:
        _note(desk, as_problem(error))


def _note(desk: Desk, problem: Problem) -> None:
    desk.report.failures.append(str(problem))
    with desk.begin() as tx:
        desk.update_account(
            tx,
            problem=str(problem),
            blocked=not isinstance(problem, Outage),
            refused_at=desk.now() if isinstance(problem, SignInRefused) else None,
            retry_at=problem.retry_at if isinstance(problem, Outage) else None,
        )

"""The reply job: drafts the replies that are due, and books the meetings that the owner has approved."""

from db import checkpoints
from db.models.messages import Stage
from db.queries import drafts
from pipeline.calendar.booking import book_approved
from pipeline.desk import Desk
from pipeline.jobs.fetch import fetch_new
from pipeline.jobs.sorting import sort_new_mail


def reply(desk: Desk) -> None:
    with desk.begin() as tx:
        unconfirmed = drafts.unconfirmed(tx, desk.id)
    if unconfirmed and not desk.synced:
        fetch_new(desk)  # only a sync can tell what became of them
        sort_new_mail(desk)
    book_approved(desk)
    if due := desk.due(Stage.REPLY):
        from pipeline.jobs.drafting import reply_to  # an idle pass need not load it

        reply_to(desk, due)
    else:
        with desk.begin() as tx:
            checkpoints.prune(tx)  # a run also ends when its thread moves on

"""The learning job: collects the owner's corrections, and has each one studied."""

from agents.model import ModelError
from db.errors import StoreError
from db.models.memory import Act, Correction
from db.models.messages import Message
from db.queries import memories
from db.store import Tx
from pipeline.desk import Desk
from pipeline.drafts.wording import order_in, without_order
from pipeline.errors import as_problem
from pipeline.jobs.crew import owed_to_drafts, tokens_left
from pipeline.records.corrections import note
from pipeline.records.states import back_off


def learn(desk: Desk) -> None:
    """Runs before replies are written, so that they gain by it. After a failure the rest waits, and they do not."""
    if not desk.workspace.settings.model:
        return
    with desk.begin() as tx:
        _collect_edits(tx, desk)
        due = [each for each in memories.corrections(tx, desk.id) if not each.retry_at or each.retry_at <= desk.now()]
    for correction in due:
        desk.workspace.clock.check()
        if desk.model_unavailable or tokens_left(desk) <= owed_to_drafts(desk):
            return
        from pipeline.jobs.studying import learn_from  # an idle pass need not load it

        try:
            learn_from(desk, correction)
        except StoreError:
            raise
        except Exception as error:
            _fail(desk, correction, error)
            return


def _collect_edits(tx: Tx, desk: Desk) -> None:
    for draft in memories.edited_drafts(tx, desk.id):
        draft.lesson_due = False
        if draft.message_id:
            sent = without_order(draft.owner_text) if order_in(draft.owner_text, draft.body) else draft.owner_text
            note(tx, tx.get_one(Message, draft.message_id), Act.EDIT, draft.body, sent)


def _fail(desk: Desk, correction: Correction, error: Exception) -> None:
    words = str(error if isinstance(error, ModelError) else as_problem(error))
    desk.report.failures.append(f"Learning from message {correction.message_id} will be tried again. {words}")
    with desk.begin() as tx:
        back_off(tx.get_one(Correction, correction.id), words, desk.now())

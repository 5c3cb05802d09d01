"""The process job: sorts new mail in code, and has the analyst read what is left."""

from db.models.messages import Stage
from pipeline.desk import Desk
from pipeline.jobs.fetch import open_window
from pipeline.jobs.sorting import sort_new_mail


def process(desk: Desk) -> None:
    open_window(desk)
    sort_new_mail(desk)
    if due := desk.due(Stage.ANALYSE):
        from pipeline.jobs.analysing import score_and_analyse  # an idle pass need not load it

        score_and_analyse(desk, due)

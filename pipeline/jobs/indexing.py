"""Keeps the knowledge folder and the owner's past answers searchable."""

from pipeline.briefing.knowledge_folder import sync_knowledge
from pipeline.desk import Desk
from pipeline.search.exchanges import embed_pending

EMBEDDED_AT_ONCE = 500  # the rest wait for later passes, and are found by their words meanwhile


def index(desk: Desk) -> None:
    if desk.indexed:
        return
    workspace, desk.indexed = desk.workspace, True
    if workspace.reads_knowledge:
        sync_knowledge(workspace.store, workspace.settings.knowledge_folder, workspace.embedder)
    embed_pending(workspace.store, desk.id, workspace.embedder, EMBEDDED_AT_ONCE)

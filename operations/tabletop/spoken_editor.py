"""The players' editor in the GM's hands."""

from functools import cached_property

from ..models import Operation
from ..planning.order_editor import ResistanceEditor
from ..scene import Scene
from .lock import is_shown
from .spoken import taking_down


def shown_operations(scene: Scene) -> list[Operation]:
    if not is_shown(scene):
        return []
    return list(Operation.objects.filter(round=scene.round_id).select_related("changed_by"))


class SpokenEditor(ResistanceEditor):
    template = "tabletop/spoken_editor.html"
    plan_route, add_route, edit_route = "spoken-plan", "add-spoken-order", "edit-spoken-order"

    @cached_property
    def drafts(self) -> list[Operation]:
        return shown_operations(self.scene)

    def save(self) -> None:
        with taking_down(self.scene.viewer.own_seat, self.chosen("round")):
            super().save()

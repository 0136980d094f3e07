"""The players' editor in the GM's hands."""

from operations.web.planning.order_editor import ResistanceEditor


class SpokenEditor(ResistanceEditor):
    template = "tabletop/spoken_editor.html"
    plan_route, add_route, edit_route = "spoken-plan", "add-spoken-order", "edit-spoken-order"

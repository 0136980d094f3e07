from django.urls import path

from .views import corrections, table, undoing

urlpatterns = [path("restore-campaign/", table.restore, name="restore-campaign")]

campaign_patterns = [
    path("corrections/", corrections.overview, name="corrections"),
    path("corrections/capacity/", corrections.capacity, name="correct-capacity"),
    path("corrections/disinformation/", corrections.disinformation, name="correct-disinformation"),
    path("corrections/tribes/<slug:key>/", corrections.tribe, name="correct-tribe"),
    path("corrections/tribes/<slug:key>/add-cell/", corrections.add_cell, name="add-cell"),
    path("corrections/cells/<slug:key>/destroy/", corrections.destroy_cell, name="destroy-cell"),
    path("corrections/cells/<slug:key>/restore/", corrections.restore_cell, name="restore-cell"),
    path("undo/phase/", undoing.undo, {"reach": "phase"}, name="undo-phase"),
    path("undo/round/", undoing.undo, {"reach": "round"}, name="undo-round"),
    path("hand-over/", table.hand_over, name="hand-over"),
    path("delete/", table.delete, name="delete-campaign"),
]

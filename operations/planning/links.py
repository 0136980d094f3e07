from django.utils.translation import gettext_lazy as _

from tribes.access import sides

from ..navigation import Link

LINKS = [
    Link(
        "tabs",
        20,
        "plan",
        _("Plan"),
        sides,
        covers=(
            "add-order",
            "edit-order",
            "add-watcher-order",
            "edit-watcher-order",
            "odds-grid",
            "suggest-plan",
            "spoken-plan",
            "add-spoken-order",
            "edit-spoken-order",
        ),
    )
]

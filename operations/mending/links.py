from django.utils.translation import gettext_lazy as _

from tribes.access import manager

from ..navigation import Link

LINKS = [
    Link(
        "more",
        40,
        "corrections",
        _("Corrections"),
        manager,
        _("Set any value right, and add, destroy or restore a cell."),
        (
            "correct-tribe",
            "correct-capacity",
            "correct-disinformation",
            "add-cell",
            "destroy-cell",
            "restore-cell",
        ),
    ),
    Link(
        "more", 41, "undo-phase", _("Undo"), manager, _("Take back the last phase or round."), ("undo-round",)
    ),
    Link(
        "more",
        91,
        "hand-over",
        _("Hand over the GM's seat"),
        lambda viewer: viewer.is_gm and not viewer.campaign.sandbox,
        _("Let someone else at the table run the Watchers."),
    ),
    Link(
        "more",
        99,
        "delete-campaign",
        _("Delete the campaign"),
        manager,
        _("Remove it for everyone. You can restore it for 30 days."),
    ),
]

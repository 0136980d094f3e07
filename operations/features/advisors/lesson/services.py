from django.db import transaction
from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL
from operations.play.campaigns import start_campaign
from operations.play.opening import run_insurgency
from operations.play.seats import add_seat
from operations.play.seeds import predictable_seeds
from operations.state.game import play
from tribes.models import Account, Autopilot, Campaign, Role
from tribes.names import OWN_CELL

from .arrangement import lesson_ruleset, seed_of
from .reading import lesson_of


@transaction.atomic
def take_lesson(account: Account, instead_of: int | None = None) -> Campaign:
    """Return the account's one lesson, which is started if there is none.

    `instead_of` is the id of a lesson to throw away first, so a second tap on "again" finds nothing to do.
    """
    Account.objects.select_for_update().get(pk=account.pk)
    if present := lesson_of(account):
        if present.pk != instead_of:
            return present
        Campaign.objects.select_for_update().get(pk=present.pk).delete()
    with predictable_seeds(seed_of(1)):
        campaign = start_campaign(_("The lesson"), None, lesson_ruleset(), sandbox=True)
    campaign.cells.filter(key=PLAYERS_CELL).update(name=OWN_CELL)
    # The seat does not run the table, so the policy keeps corrections, undo and invitations from it.
    add_seat(campaign, account, Role.PLAYER, _("Player"))
    with play(campaign.pk) as game:
        game.campaign.is_lesson = True
        game.campaign.watchers_autopilot = Autopilot.ALWAYS
        run_insurgency(game)
    return game.campaign

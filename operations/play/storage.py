"""The limits on what an account may store. docs/reference/limits.md lists them."""

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from operations.models import StartedCampaign
from tribes.errors import Refused
from tribes.models import Account, Campaign

MAX_CAMPAIGNS = 200
MAX_STARTED = 220
MAX_MEGABYTES = 500


def require_a_free_seat(account: Account) -> None:
    if account.seats_at_tables().count() >= MAX_CAMPAIGNS:
        words = _("An account can sit at up to %(limit)s campaigns. Delete or leave one first.")
        raise Refused("too-many-campaigns", words, limit=MAX_CAMPAIGNS)


def count_against(account: Account, campaign: Campaign, imported_bytes: int = 0) -> None:
    """Count a new campaign against its starter's limits, in the transaction that creates it."""
    Account.objects.select_for_update().get(pk=account.pk)
    require_a_free_seat(account)
    if account.started_campaigns.count() >= MAX_STARTED:
        words = _("An account can start up to %(limit)s campaigns. A deleted one counts for 30 more days.")
        raise Refused("too-many-started", words, limit=MAX_STARTED)
    StartedCampaign.objects.create(campaign=campaign, account=account, imported_bytes=imported_bytes)
    if imported_bytes:
        require_room(campaign)


def require_room(campaign: Campaign) -> None:
    """Call this after storing an upload and in the same transaction, so that a refusal rolls it back."""
    started = StartedCampaign.objects.filter(account__started_campaigns__campaign=campaign)
    stored = started.aggregate(
        imports=Sum("imported_bytes", default=0),
        pictures=Sum(Length("campaign__valley_picture__webp"), default=0),
    )
    if sum(stored.values()) > MAX_MEGABYTES * 1_000_000:
        words = _(
            "The campaigns that one account has started can hold %(limit)s MB of imports, rehearsals and "
            "pictures. A deleted one counts for 30 more days."
        )
        raise Refused("storage-full", words, limit=MAX_MEGABYTES)

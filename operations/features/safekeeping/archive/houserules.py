"""The draft of the house rules and the valley's picture in a campaign's archive."""

from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Meta

from insurgency.rules import Ruleset
from insurgency.rules.ruleset import Frozen
from operations.features.setting_up.houserules import pictures
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset, draft_ruleset
from operations.features.setting_up.houserules.services import as_draft
from operations.models import RulesetDraft, ValleyPicture
from tribes.errors import Refused
from tribes.models import Campaign, Edition

from .document import Sight


class ArchivedPicture(Frozen, frozen=True):
    webp: Annotated[bytes, Meta(max_length=pictures.MAX_BYTES)]


def dump_draft(campaign: Campaign, sight: Sight) -> Ruleset | None:
    return draft_ruleset(campaign) if sight in (Sight.WHOLE, Sight.GM) else None


def load_draft(campaign: Campaign, draft: Ruleset) -> None:
    adopted = adopted_ruleset(campaign)
    if (draft := as_draft(adopted, draft)) != adopted:
        RulesetDraft.objects.create(campaign=campaign, text=Edition.write(draft))


def dump_picture(campaign: Campaign, sight: Sight) -> ArchivedPicture | None:
    stored = ValleyPicture.objects.filter(campaign=campaign).first()
    return ArchivedPicture(bytes(stored.webp)) if stored else None


def load_picture(campaign: Campaign, picture: ArchivedPicture) -> None:
    # The picture is checked but not encoded again, which would blur it a little with every move.
    image = pictures.open_picture(picture.webp)
    if image.format != "WEBP" or max(image.size) > pictures.SIDE:
        raise Refused("foreign-picture", _("The picture of the valley is not one that Insurgency stored."))
    pictures.store_picture(campaign, picture.webp)

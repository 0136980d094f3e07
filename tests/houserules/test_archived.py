import base64

import pytest

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.editions import with_full_capacity
from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.archive.exporting import dump_sections
from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from operations.models import RulesetDraft
from tests.archive.saga import exported, imported
from tribes.errors import Refused
from tribes.models import Edition

from .test_picture import picture, upload


@pytest.fixture
def drafting(planning):
    upload(planning, picture())
    draft = with_full_capacity(DEFAULT_RULESET, 137)
    RulesetDraft.objects.create(campaign=planning.campaign, text=Edition.write(draft))
    return planning


def test_the_draft_and_the_picture_move_with_the_campaign(drafting):
    first = exported(drafting.id)
    copy = imported(first)
    assert draft_ruleset(copy).watchers.full_capacity == 137
    assert set(first["campaign"]["sections"]) >= {"ruleset_draft", "valley_picture"}
    assert exported(copy.pk)["campaign"] == first["campaign"]


def test_the_players_copy_has_no_draft(drafting):
    assert "ruleset_draft" not in dump_sections(drafting.campaign, Sight.PLAYERS)


def test_a_picture_that_was_swapped_in_the_archive_is_refused(drafting):
    archive = exported(drafting.id)
    archive["campaign"]["sections"]["valley_picture"]["webp"] = base64.b64encode(picture()).decode()
    with pytest.raises(Refused, match="not one that Insurgency stored"):
        imported(archive)

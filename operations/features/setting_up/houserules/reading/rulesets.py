"""The three rulesets that a campaign can have at once: in force, adopted for the next round, and drafted."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from insurgency.rules import Ruleset
from operations.features.setting_up.houserules.differences import RuleChange, differences
from operations.models import Phase, RulesetDraft
from operations.state import policy
from operations.state.scene import Scene
from tribes.models import Campaign, Edition


def adopted_ruleset(campaign: Campaign) -> Ruleset:
    """The newest edition may still be waiting for the next round. It holds the GM's secrets."""
    return campaign.editions.latest("number").ruleset


def draft_ruleset(campaign: Campaign) -> Ruleset | None:
    """Return the GM's draft, or None while there is nothing to adopt. Only the GM may see it."""
    text = RulesetDraft.objects.filter(campaign=campaign).values_list("text", flat=True).first()
    return Edition(text=text).ruleset if text else None


def first_round_affected(phase: Phase, number: int) -> int:
    return number if phase == Phase.INSURGENCY else number + 1


@dataclass(frozen=True)
class RulesInEditing:
    scene: Scene

    @cached_property
    def draft(self) -> Ruleset | None:
        return draft_ruleset(self.scene.campaign)

    @cached_property
    def adopted(self) -> Ruleset:
        return adopted_ruleset(self.scene.campaign)

    @property
    def ruleset(self) -> Ruleset:
        return self.draft or self.adopted

    @cached_property
    def pending(self) -> list[RuleChange]:
        return differences(self.adopted, self.draft) if self.draft else []

    @property
    def from_round(self) -> int:
        return first_round_affected(self.scene.phase, self.scene.number)

    @property
    def at_once(self) -> bool:
        return self.from_round == self.scene.number

    def is_settled(self, tribe: str) -> bool:
        return tribe in self.scene.position.tribes and not self.scene.is_unplayed


def rules_in_editing(scene: Scene) -> RulesInEditing | None:
    return RulesInEditing(scene) if policy.READ_GM_SECRETS(scene.viewer) else None

"""What an operation type does, in words, from the ruleset's data alone."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from insurgency.rules import (
    Effect,
    Grading,
    OperationReport,
    OperationType,
    Outcome,
    Rules,
    Squads,
    WatcherOperationType,
)
from tribes.figures import signed, written

RESULTS = {
    "failure": gettext_lazy("Failure"),
    "costly": gettext_lazy("Success at a cost"),
    "success": gettext_lazy("Success"),
    "triumph": gettext_lazy("Triumph"),
}


def operation_summary(operation: OperationType, rules: Rules) -> list[str]:
    dice = {"success": operation.success_dice, "danger": operation.danger_dice}
    return [
        _("Success dice %(success)s, danger dice %(danger)s") % dice,
        *operation_effects(operation, rules),
    ]


def success_dice(dice: int) -> str:
    """Says what a mood or a bonus does to the success dice."""
    if not dice:
        return _("no extra dice")
    return ngettext("%(dice)s success die", "%(dice)s success dice", abs(dice)) % {"dice": signed(dice)}


def operation_effects(operation: OperationType, rules: Rules) -> list[str]:
    words = gains(operation, rules)
    return [*words, _("Once a round")] if operation.once_a_round else words


def gains(operation: OperationType, rules: Rules) -> list[str]:
    """Lists what a Resistance operation brings on success, one phrase for each effect."""
    words = [effect_words(effect) for effect in operation.effects]
    if operation.recruits:
        words.append(_("One new cell"))
    if operation.scouts:
        scouting = (
            _("Success dice %(dice)s for one operation in this habitat next round")
            if rules.scouting_helps_one
            else _("Success dice %(dice)s in this habitat next round")
        )
        words.append(scouting % {"dice": signed(rules.scouting_dice)})
    if operation.disinforms:
        words.append(
            _("Success dice %(dice)s for one operation anywhere next round")
            % {"dice": signed(rules.disinformation_dice)}
        )
    return words or [_("No effect on any value")]


def watcher_effects(operation: WatcherOperationType, rules: Rules) -> list[str]:
    """Lists what a Watcher operation does in its habitat, one phrase for each effect."""
    words = []
    if operation.success_dice:
        words.append(_("Success dice %(dice)s") % {"dice": signed(operation.success_dice)})
    if operation.danger_dice:
        words.append(_("Danger dice %(dice)s") % {"dice": signed(operation.danger_dice)})
    if operation.halves_insurgency:
        words.append(_("Insurgency gained from operations is halved"))
    if operation.halves_capacity:
        words.append(_("Capacity lost to operations is halved"))
    if operation.raid_dice:
        raid = ngettext(
            "Each cell whose home this is rolls %(count)s danger die",
            "Each cell whose home this is rolls %(count)s danger dice",
            operation.raid_dice,
        )
        words.append(raid % {"count": operation.raid_dice})
    words += [effect_words(effect) for effect in operation.effects]
    if operation.abandons_checkpoint:
        roll = written(rules.unrest_without_checkpoint).removeprefix("+")
        words += [_("This tribe's unrest is %(roll)s from then on") % {"roll": roll}, _("Once a habitat")]
    return words or [_("No effect on any value")]


def squad_cost(cost: Squads) -> str:
    ground = ngettext("%(count)s ground squad", "%(count)s ground squads", cost.ground)
    aerial = ngettext("%(count)s aerial squad", "%(count)s aerial squads", cost.aerial)
    parts = [
        words % {"count": count} for words, count in ((ground, cost.ground), (aerial, cost.aerial)) if count
    ]
    return ", ".join(parts) or _("No squads")


def visibility(operation: WatcherOperationType) -> str:
    return _("The Resistance sees it") if operation.seen else _("Hidden from players")


def effect_words(effect: Effect) -> str:
    words = {
        "insurgency": _("Insurgency %(roll)s"),
        "population": _("Population %(roll)s"),
        "capacity": _("Capacity %(roll)s"),
    }
    return words[effect.value] % {"roll": written(effect.roll)}


def grading_effects(grading: Grading, rules: Rules, helped: bool = True) -> list[str]:
    """Lists in words what a grade adds to a success. `helped` is whether other cells go along."""
    words = [effect_words(effect) for effect in grading.effects]
    if count := grading.danger_dice * helped:
        together = ngettext(
            "The helping cells roll %(count)s more danger die together",
            "The helping cells roll %(count)s more danger dice together",
            count,
        )
        each = ngettext(
            "Each helping cell rolls %(count)s more danger die",
            "Each helping cell rolls %(count)s more danger dice",
            count,
        )
        words.append((together if rules.shared_danger else each) % {"count": count})
    return words


def result_of(outcome: Outcome | OperationReport) -> str:
    """Returns the key in `RESULTS` for an operation that has been decided."""
    return outcome.grade or ("success" if outcome.success else "failure")

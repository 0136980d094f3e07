"""What an operation type does, in words, from the ruleset's data alone."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import Effect, OperationType, Rules, Squads, WatcherOperationType
from tribes.figures import signed


def operation_dice(operation: OperationType) -> str:
    return _("Success dice %(success)s, danger dice %(danger)s") % {
        "success": operation.success_dice,
        "danger": operation.danger_dice,
    }


def operation_effects(operation: OperationType, rules: Rules) -> list[str]:
    """What a Resistance operation brings on success, a phrase an effect."""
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
    words = words or [_("No effect on any value")]
    return [*words, _("Once a round")] if operation.once_a_round else words


def watcher_effects(operation: WatcherOperationType, rules: Rules) -> list[str]:
    """What a Watcher operation does in its habitat, a phrase an effect."""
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
        roll = str(rules.unrest_without_checkpoint).removeprefix("+")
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
    return _("Players see it") if operation.seen else _("Hidden from players")


def effect_words(effect: Effect) -> str:
    words = {
        "insurgency": _("Insurgency %(roll)s"),
        "population": _("Population %(roll)s"),
        "capacity": _("Capacity %(roll)s"),
    }
    return words[effect.value] % {"roll": effect.roll}

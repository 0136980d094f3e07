"""The figures that go with a term of the glossary. They are the campaign's, as house rules change them."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import Rules, chance_of_a_face
from tribes import describe
from tribes.figures import percent, signed, written
from tribes.models.valley import VETERAN_ROUNDS
from tribes.names import local

Figures = list[tuple[str, str]]


def figures_for(term: str, rules: Rules) -> Figures:
    match term:
        case "insurgency" | "mood":
            return _moods(rules)
        case "population" | "cell":
            return [
                (_("Population for each cell"), str(rules.members_per_cell)),
                *[(_("Rounds to become a veteran"), str(VETERAN_ROUNDS))] * (term == "cell"),
            ]
        case "unrest" | "checkpoint":
            return [
                (_("Unrest"), written(rules.unrest)),
                (_("Checkpoint abandoned"), written(rules.unrest_without_checkpoint)),
            ]
        case "operation":
            return [
                (local(each.name), " · ".join(describe.operation_summary(each, rules)))
                for each in rules.repertoire.values()
            ]
        case "success-dice":
            joint = describe.success_dice(rules.joint_dice)
            return [*_chances(2, 4, 6, 8, 10), (_("Each further cell"), joint)]
        case "danger-dice":
            return _chances(1, 2, 3, 4, 5)
        case "distance":
            distances = (
                (_("At home"), rules.danger_at_home),
                (_("To a neighbour"), rules.danger_next_door),
                (_("Further"), rules.danger_far_away),
            )
            return [(name, _("Danger dice %(dice)s") % {"dice": signed(dice)}) for name, dice in distances]
        case "bonus":
            return [
                (_("Reconnaissance"), describe.success_dice(rules.scouting_dice)),
                (_("Disinformation"), describe.success_dice(rules.disinformation_dice)),
            ]
    return []


def _moods(rules: Rules) -> Figures:
    words = _("from Insurgency %(lowest)s: %(dice)s")
    return [
        (local(band.name), words % {"lowest": band.lowest, "dice": describe.success_dice(band.dice)})
        for band in sorted(rules.bands, key=lambda band: band.lowest)
    ]


def _chances(*counts: int) -> Figures:
    return [
        (ngettext("%(count)s die", "%(count)s dice", n) % {"count": n}, percent(chance_of_a_face(n)))
        for n in counts
    ]

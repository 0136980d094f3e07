"""What a push would bring and cost, for the card that offers it."""

from django.utils.translation import gettext as _

from insurgency.kits import pools
from insurgency.kits.pools import Character
from insurgency.kits.steps import Colour, Note
from operations.features.missions.forms import Data
from operations.features.missions.words.terms import FIELDS


def prospect(note: Note, character: Character | None, item: str) -> Data:
    about: Data = note.about
    throw, needed = note.handfuls, 1 + about.get("against", 0)

    def cost(colour: Colour, what: object, has: int | None) -> Data:
        """`ruin` is the chance that the value, which is now `has`, falls to 0."""
        if not (likely := float(pools.likely_ones(throw, colour))):
            return {}
        ruin = pools.chance_of_ones(throw, colour, has) if has else 0
        return {"what": what, "sure": pools.ones(throw, colour), "likely": likely, "ruin": ruin}

    if character:
        base = cost("base", FIELDS[about["attribute"]], character.now(about["attribute"]))
        gear = cost("gear", item, character.bonus(item))
    else:
        base, gear = cost("base", _("Attribute"), None), cost("gear", _("Gear"), None)
    # A successful roll is pushed for more successes, but its negative dice may turn it into a failure.
    return {
        "chance": pools.push_chance(throw, needed + about["successes"]),
        "loss": about["successes"] and 1 - pools.push_chance(throw, needed),
        "loose": any(pools.loose(throw).values()),
        "costs": {"base": base, "gear": gear},
        "note": note,
    }

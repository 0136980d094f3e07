from operator import attrgetter

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Ruleset
from insurgency.rules.checks import Problem, problems
from tribes.errors import Refused

from .steps import MAX_BANDS, MAX_SQUAD_ROWS


def playable(ruleset: Ruleset) -> Ruleset:
    """Sort the ruleset's tables into rising order, or refuse it and say why it cannot be played."""
    refuse_problems(problems(ruleset))
    if len(ruleset.rules.bands) > MAX_BANDS or len(ruleset.watchers.squad_table) > MAX_SQUAD_ROWS:
        words = _("There can be %(bands)s moods at most, and %(rows)s rows in the squad table.")
        raise Refused("too-many-rows", words, bands=MAX_BANDS, rows=MAX_SQUAD_ROWS)
    lowest = attrgetter("lowest")
    return Ruleset(
        replace(ruleset.rules, bands=tuple(sorted(ruleset.rules.bands, key=lowest))),
        replace(ruleset.watchers, squad_table=tuple(sorted(ruleset.watchers.squad_table, key=lowest))),
    )


def refuse_problems(found: list[Problem]) -> None:
    if found:
        raise Refused("unplayable", " ".join(_(problem.text) % problem.about for problem in found[:5]))

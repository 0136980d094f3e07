"""The seed of a solo game: a short code that decides its valley, its Capacity and all its dice.

Nothing but the code goes in, so it gives the same game on every server.
"""

import re
import unicodedata
from dataclasses import dataclass
from hashlib import pbkdf2_hmac
from random import Random

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from insurgency.rules import Ruleset, SeededDice
from insurgency.rules.editions import with_full_capacity
from insurgency.scenarios.openings import varied
from operations.play.campaigns import capacities_near
from tribes.errors import Refused

# There are 31 signs. With a prime number of them, the last sign of a code shows any one slip or swap.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXY"
_LOOKALIKES = str.maketrans("OILZU", "0112V")
_SCENARIOS = {"G": "gentle", "S": "standard", "H": "harsh"}
# A code is the scenario's letter, ten random signs and a check sign.
LENGTH = 12
MAX_TYPED = 500
# Within a link or a message, a code is known by its dashes, so that no words are taken for one.
_IN_A_TEXT = re.compile(r"(?<![0-9A-Z])" + "[-\u2010-\u2015]".join(["([0-9A-Z]{4})"] * 3) + "(?![0-9A-Z])")
# The dice that are published during play follow from the code. Stretching it makes trying every code
# as hard as guessing 61 bits.
_STRETCHING = 4000


def _check_sign(signs: str) -> str:
    return _SIGNS[sum(place * _SIGNS.index(sign) for place, sign in enumerate(signs, 1)) % len(_SIGNS)]


@dataclass(frozen=True)
class GameSeed:
    signs: str

    @classmethod
    def drawn(cls, scenario: str, source: Random) -> "GameSeed":
        letter = next(letter for letter, name in _SCENARIOS.items() if name == scenario)
        signs = letter + "".join(source.choice(_SIGNS) for _place in range(LENGTH - 2))
        return cls(signs + _check_sign(signs))

    @classmethod
    def read(cls, typed: str) -> "GameSeed":
        """Read a code in any case and spacing, or find it in a pasted link or message."""
        text = unicodedata.normalize("NFKC", typed[:MAX_TYPED]).upper()
        whole = "".join(filter(str.isalnum, text))
        grouped = _IN_A_TEXT.findall(text)
        tries = [
            each.translate(_LOOKALIKES) for each in (whole, *map("".join, grouped)) if len(each) == LENGTH
        ]
        if not tries:
            words = _("A seed has %(length)s letters and digits, and this has %(count)s.")
            raise Refused("seed-length", words, length=LENGTH, count=len(whole))
        for signs in tries:
            if set(signs) <= set(_SIGNS) and signs[0] in _SCENARIOS and signs[-1] == _check_sign(signs[:-1]):
                return cls(signs)
        raise Refused(
            "seed-mistyped", _("This seed has a typing error. Compare it with the one you were sent.")
        )

    @property
    def code(self) -> str:
        return "-".join(self.signs[start : start + 4] for start in range(0, LENGTH, 4))

    @property
    def scenario(self) -> str:
        return _SCENARIOS[self.signs[0]]

    @cached_property
    def key(self) -> str:
        return pbkdf2_hmac("sha256", self.signs.encode(), b"insurgency/solo", _STRETCHING).hex()

    def opening(self, ruleset: Ruleset) -> Ruleset:
        """Return the scenario's ruleset with this seed's valley and full Capacity."""
        dice, near = SeededDice(self.key), capacities_near(ruleset.watchers.full_capacity)
        (face,) = dice.roll("capacity", 1, len(near))
        return with_full_capacity(varied(ruleset, dice), near[face - 1])

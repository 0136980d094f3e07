import hmac
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from random import Random, SystemRandom

from django.utils.translation import gettext as _

from insurgency.rules import Dice, RoundDice, ScriptedDice, seed_hash
from operations.events.log import latest
from operations.events.phases import GameSeedKept, SeedsDrawn, SeedsKept
from operations.state.game import Game
from tribes.errors import Refused

TypedFaces = Mapping[str, Sequence[int]]

_source: ContextVar[Random | None] = ContextVar("seed_source", default=None)


@contextmanager
def predictable_seeds(seed: int | str) -> Iterator[None]:
    """Draw seeds from a fixed sequence, for demos and tests that must always come out the same."""
    token = _source.set(Random(seed))
    try:
        yield
    finally:
        _source.reset(token)


def seed_source() -> Random:
    return _source.get() or SystemRandom()


def _game_key(game: Game) -> str | None:
    """Return the key from which a solo game's next seeds follow, if they still do.

    An undo, an import or a restore draws a round's seeds a second time, because somebody may know the dice
    to come. From then on all seeds are random, as they are at any table with a GM.
    """
    if game.had_gm or (kept := latest(game.events(), GameSeedKept)) is None:
        return None
    return kept.key if game.events().filter(kind=SeedsDrawn.kind).count() == game.number - 1 else None


def draw_seeds(game: Game) -> None:
    if key := _game_key(game):
        labels = f"public/{game.number}", f"capacity/{game.number}"
        public, capacity = (hmac.digest(key.encode(), label.encode(), "sha256").hex() for label in labels)
    else:
        public, capacity = seed_source().randbytes(32).hex(), seed_source().randbytes(32).hex()
    game.record(SeedsKept(public, capacity))
    game.record(SeedsDrawn(seed_hash(public), seed_hash(capacity)))


def round_dice(game: Game, faces: TypedFaces | None = None) -> Dice:
    if faces is not None:
        return ScriptedDice(faces)
    seeds = game.earlier(SeedsKept)
    return RoundDice(seeds.public, seeds.capacity)


def require_the_chosen_dice(game: Game, faces: TypedFaces | None) -> None:
    """Faces must be typed if the table rolls this phase by hand, and count only then."""
    if faces is None and game.rolls_by_hand():
        raise Refused("dice-by-hand", _("This campaign rolls these dice by hand. Type in their faces."))
    if faces is not None and not game.rolls_by_hand():
        raise Refused("app-rolls", _("The app rolls these dice now, so the faces you typed do not count."))

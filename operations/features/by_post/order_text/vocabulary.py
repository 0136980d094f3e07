"""What the words of an order can mean in one campaign, in either language."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import punctuation
from typing import Literal, NamedTuple

from django.utils.functional import cached_property

from insurgency.rules import PLAYERS_CELL
from operations.state.scene import Scene
from tribes.habitats import SPELLINGS, default_habitat
from tribes.models import Role
from tribes.names import local, local_spellings, spellings

from .ordinary import FILLERS, OTHERS

# "absent" stands for the cell of a tribe that has none.
Kind = Literal["absent", "cell", "habitat", "operation", "bonus", "filler"]
Phrase = tuple[str, ...]


class Meaning(NamedTuple):
    kind: Kind
    key: str


FILLER = Meaning("filler", "")
# `IDLE` takes the place of an operation for a cell or habitat that gets no order.
IDLE = Meaning("operation", "")
PLAYERS = Meaning("cell", PLAYERS_CELL)
# `HOME` stands for the habitat in which the order's cells live.
HOME = Meaning("habitat", "")
SHORTEST = 3
CROSSES = "❌❎✖✗✘🚫⛔"

_FIXED = {
    PLAYERS: "players, player, pcs, pc, we, us, our cell, spieler, spielerzelle, wir",
    Meaning("bonus", "disinformation"): "disinformation bonus, disinfo bonus, desinformationsbonus, "
    "desinformation bonus, desinformations bonus",
    Meaning("bonus", "scouting"): "reconnaissance bonus, recon bonus, scouting bonus, aufklärungsbonus, "
    "aufklärung bonus, aufklärungs bonus",
    HOME: "home, home habitat, own habitat, own tribe, daheim, zuhause, hause, heimat, eigenen habitat, "
    "eigenes habitat, eigenen gehege, eigenen stamm",
    FILLER: "this round, this turn, diese runde, dieser runde",
    IDLE: "idle, lie low, lies low, lay low, lying low, no order, nothing, untätig, nichts, kein befehl",
}
_ENDINGS = ("s", "es", "n", "en", "e", "er", "ern")
_OF_A_HABITAT = ("habitat", "stamm", "gehege")
# A token is an exact form such as {cell:dog-1}, a word, or a sign that may separate names or be one.
_TOKEN = re.compile(r"\{(?:cell|habitat|operation):[a-z0-9-]*\}|[^\W_]+|[^\s_.'’()\[\]\"„“”*-]")


def exactly(meaning: Meaning) -> str:
    """Write the exact form, for a name that could be read in two ways."""
    return f"{{{meaning.kind}:{meaning.key}}}"


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """Fold a word so that Aufklärung, AUFKLAERUNG and aufklarung are the same."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return re.sub("([aou])e", r"\1", "".join(sign for sign in letters if not unicodedata.combining(sign)))


def split(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFC", text))


def phrase(text: str) -> Phrase:
    return tuple(map(fold, split(text)))


_FOLDED_FILLERS = frozenset(map(fold, FILLERS.split()))
_ORDINARY = _FOLDED_FILLERS | frozenset(map(fold, OTHERS.split()))
_TELLING_SIGNS = f"?/❓❔🤔👎≠{CROSSES}"


def is_filler(word: str) -> bool:
    return word in _FOLDED_FILLERS or not (word.isalnum() or word.startswith("{") or word in _TELLING_SIGNS)


class _Tails:
    """The tails are what is left of each name that may be shortened, after the words typed so far.

    Each step is worked out once, so a long text does not search the names again for every word.
    """

    def __init__(self, tails: list[tuple[Phrase, Meaning]]) -> None:
        self.tails = tails
        self.meanings = {meaning for _tail, meaning in tails}
        self._after: dict[str, _Tails] = {}

    @cached_property
    def _by_first_letters(self) -> dict[str, list[tuple[Phrase, Meaning]]]:
        filed = defaultdict(list)
        for tail, meaning in self.tails:
            if tail:
                filed[tail[0][:SHORTEST]].append((tail, meaning))
        return filed

    def after(self, typed: str) -> "_Tails":
        """A word may be cut short or have an ending, as in "drones", "recruiting" or "sabotiert"."""
        if typed not in self._after:
            stem = re.sub(r"(?<=\w{4})(s|ing|iert|ieren)$", "", typed)
            may_be_short = typed.isalpha() and len(typed) >= SHORTEST and not {typed, stem} & _ORDINARY
            self._after[typed] = _Tails(
                [
                    (tail[1:], meaning)
                    for tail, meaning in self._by_first_letters.get(typed[:SHORTEST], ())
                    if tail[0] == typed or (may_be_short and tail[0].startswith(stem))
                ]
            )
        return self._after[typed]


# Phrases are cached, since every order that is read learns all the campaign's names again.
_name_as_phrase = lru_cache(maxsize=2048)(phrase)


@lru_cache(maxsize=2048)
def _inflected(name: Phrase, kind: Kind) -> tuple[Phrase, ...]:
    *before, last = name
    forms = [last + ending for ending in _ENDINGS]
    forms += [re.sub("y$", "ies", last), re.sub("fe?$", "ves", last), last.removesuffix("s")]
    if kind == "habitat":
        forms += [form + noun for form in (last, *forms) for noun in _OF_A_HABITAT]
    run_together = [("".join(name),)] if before and "".join(name).isalpha() else []
    return (*((*before, fold(form)) for form in forms), *run_together)


class Vocabulary:
    """A vocabulary knows each name as it is spelt (`_exact`), with endings (`_bent`), and cut short."""

    def __init__(self, scene: Scene, side: Role) -> None:
        self.side = side
        self.titles: dict[Meaning, str] = {}
        self.homes = {Meaning("cell", cell.key): Meaning("habitat", cell.home) for cell in scene.cells}
        self.residents: dict[Meaning, set[Meaning]] = defaultdict(set)
        self.words: set[str] = set()
        self._exact: dict[Phrase, set[Meaning]] = defaultdict(set)
        self._bent: dict[Phrase, set[Meaning]] = defaultdict(set)
        self._tails: list[tuple[Phrase, Meaning]] = []
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for key, habitat in scene.names.habitats.items():
            usual = default_habitat(habitat.name)
            names = [*local_spellings(habitat.name), *(SPELLINGS[usual.key].split() if usual else ())]
            self._learn(Meaning("habitat", key), local(habitat.name), names)
        rules = scene.watcher_side.rules if side == Role.GM else scene.rules
        for key, operation in rules.repertoire.items():
            self._learn(Meaning("operation", key), local(operation.name), local_spellings(operation.name))
        if side == Role.PLAYER:
            self._learn_the_cells(scene)
        for meaning, names_in_a_row in _FIXED.items():
            for name in (exactly(meaning), *names_in_a_row.split(", ")):
                if side == Role.PLAYER or meaning in (IDLE, FILLER):
                    self._file(self._bent, _name_as_phrase(name), meaning)
        self._short = _Tails(self._tails)

    def _learn_the_cells(self, scene: Scene) -> None:
        living = {name for cell in scene.living_cells for name in spellings(cell)}
        for cell in scene.living_cells:
            if cell.key != PLAYERS_CELL:
                self.residents[Meaning("habitat", cell.home)].add(Meaning("cell", cell.key))
        # Fallen cells are learnt too, or "Moss" would be taken as short for "Moss 2".
        for cell in scene.cells:
            names = spellings(cell) if cell.alive else spellings(cell) - living
            self._learn(Meaning("cell", cell.key), scene.names.cell(cell.key), names, short=cell.alive)

    def _learn(self, meaning: Meaning, title: str, names: Iterable[str], short: bool = True) -> None:
        self.titles[meaning] = title
        self._file(self._exact, _name_as_phrase(exactly(meaning)), meaning)
        for name in map(_name_as_phrase, names):
            # Punctuation separates names, so a cell called "," can be named only by its key.
            if not "".join(name).strip(punctuation):
                continue
            self._file(self._exact, name, meaning)
            self.words.update(name)
            for form in _inflected(name, meaning.kind):
                self._file(self._bent, form, meaning)
            words = tuple(word for word in name if not is_filler(word))
            # "Word" is Spreading the Word, but "attack" may as well be an Assault as a Pinpoint Attack.
            for tail in (words, words[-1:] if len(name) > 2 else ()):
                if short and tail and not tail[0].isdecimal():
                    self._tails.append((tail, meaning))

    def _file(self, under: dict[Phrase, set[Meaning]], name: Phrase, meaning: Meaning) -> None:
        under[name].add(meaning)
        self._lengths[name[0]].add(len(name))

    def read(self, words: Sequence[str], start: int) -> tuple[int, set[Meaning]]:
        """Return how many words from `start` make one name, and its meanings. Whole names are preferred."""
        fills = is_filler(words[start])
        short = (0, set()) if fills else self._short_form(words, start)
        for length in sorted(self._lengths.get(words[start], ()), reverse=True):
            name = tuple(words[start : start + length])
            if len(name) >= short[0] and (found := self._exact.get(name) or self._bent.get(name)):
                return len(name), found | {FILLER} if all(map(is_filler, name)) else found
        return (1, {FILLER}) if fills else short

    def _short_form(self, words: Sequence[str], start: int) -> tuple[int, set[Meaning]]:
        """Match the beginnings of a name's consecutive words, as in "Recon" or "spread the word"."""
        tails, end = self._short, start
        for at in range(start, len(words)):
            if words[at] in _FOLDED_FILLERS:
                continue
            if not (further := tails.after(words[at])).meanings:
                break
            tails, end = further, at + 1
        return end - start, tails.meanings if end > start else set()

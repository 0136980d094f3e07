"""The symbols that a ruleset can name, and the one that fits where it names none.

Each is drawn under the same name in static/img/symbols.svg.
"""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar, get_args

Animal = Literal[
    "dog", "ape", "cat", "rat", "rabbit", "reptile", "bear", "badger",
    "fox", "wolf", "deer", "owl", "boar", "goat", "frog", "crow", "bull", "horse",
]  # fmt: skip
# An emblem stands for a tribe whose animal has no symbol, since a wrong animal would mislead.
Emblem = Literal["paw", "leaf", "moon", "sun", "peak", "wave"]
Shape = Literal[Animal, Emblem]
# Older rulesets, databases and archives name one of these.
PlainShape = Literal[
    "circle", "square", "diamond", "triangle-up", "triangle-down", "pentagon", "hexagon", "star", "cross", "x"
]
Sign = Literal[
    "speech", "placard", "broom", "recruit", "signpost", "binoculars", "target", "bomb", "swords",
    "flame", "flag", "key", "aid", "sack",
]  # fmt: skip
WatcherSign = Literal[
    "walker", "drone", "ear", "shield", "wrench", "bowl", "beam", "claw", "barrier", "lens", "siren", "cage"
]
Symbol = TypeVar("Symbol", bound=str)

# A name suggests a symbol if it holds one of these English or German words.
ANIMAL_WORDS: dict[Animal, str] = {
    "dog": "dog hound hund",
    "ape": "ape monkey gorilla chimp chimpanzee affe",
    "cat": "cat lynx katze luchs",
    "rat": "rat mouse mice ratte maus mäuse",
    "rabbit": "rabbit hare kaninchen hase",
    "reptile": "reptile lizard crocodile reptil reptilien echse eidechse krokodil",
    "bear": "bear bär baer",
    "badger": "badger dachs",
    "fox": "fox fuchs füchse",
    "wolf": "wolf wolves wölfe",
    "deer": "deer stag elk moose reindeer hirsch reh elch rentier",
    "owl": "owl eule uhu",
    "boar": "boar pig hog swine schwein wildschwein eber keiler",
    "goat": "goat sheep ziege schaf",
    "frog": "frog toad frosch frösche kröte",
    "crow": "crow raven bird magpie krähe rabe vogel vögel elster",
    "bull": "bull cow cattle ox bison stier kuh kühe rind rinder ochse",
    "horse": "horse pony ponies donkey pferd esel",
}
SIGN_WORDS: dict[Sign, str] = {
    "speech": "word rumour rumor propaganda gerücht",
    "placard": "demonstration protest march streik",
    "broom": "purge säuberung",
    "recruit": "recruitment rekrutierung anwerbung",
    "signpost": "disinformation decoy desinformation täuschung",
    "binoculars": "reconnaissance scouting aufklärung",
    "target": "pinpoint ambush hinterhalt",
    "bomb": "sabotage bomb bombing anschlag",
    "swords": "assault battle sturmangriff",
    "flame": "arson fire brandstiftung feuer",
    "key": "rescue jailbreak breakout befreiung ausbruch",
    "aid": "aid healing medicine hilfe heilung",
    "sack": "heist theft smuggling supplies diebstahl raub schmuggel",
}
WATCHER_SIGN_WORDS: dict[WatcherSign, str] = {
    "walker": "patrol sweep patrouille streife",
    "drone": "drone drohne",
    "ear": "informer spy spies spitzel",
    "shield": "fortify befestigung",
    "wrench": "repair reparatur",
    "bowl": "handout ration futter",
    "beam": "abduction entführung",
    "claw": "raid razzia",
    "barrier": "checkpoint blockade kontrollposten",
    "siren": "curfew alarm ausgangssperre",
    "cage": "arrest prison verhaftung",
}


def suggested_by(name: str, words: Mapping[Symbol, str]) -> Symbol | None:
    """Returns the first symbol that has one of its words in the name, in the singular or the plural."""
    for symbol, listed in words.items():
        if re.search(rf"\b({listed.replace(' ', '|')})(s|es|e|n|en)?\b", name.lower()):
            return symbol
    return None


def in_place_of(plain: str, name: str, key: str) -> Shape:
    """Returns the animal that a tribe's name or key suggests, or else an emblem for its plain shape."""
    emblems: tuple[Emblem, ...] = get_args(Emblem)
    animal = suggested_by(name, ANIMAL_WORDS) or suggested_by(key, ANIMAL_WORDS)
    return animal or emblems[get_args(PlainShape).index(plain) % len(emblems)]


def watcher_sign(name: str | None) -> WatcherSign:
    """Picks a sign by the name alone, which is all that the players know of an operation that they see."""
    return suggested_by(name or "", WATCHER_SIGN_WORDS) or "lens"

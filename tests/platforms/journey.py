"""A GM and two players play a round, each on a phone. Every browser's pass is this one journey."""

from tests.support.waiting import wait_until
from tribes.models import Role

from .phones import IPHONE

# All that the journey knows of the play screen, apart from the names of its buttons.
SHEET, PLAN, TRIBE_CARD, BEAT, OPERATION_NAME = (
    "#sheet",
    "#lines",
    "dialog[open]",
    "[data-beat]",
    ".offer-name",
)

# The words in these elements that run over more than one line, or out of their button.
BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((name) =>
    [...name.textContent.matchAll(/[^ ]+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(name.firstChild, index);
        range.setEnd(name.firstChild, index + word.length);
        const lines = [...range.getClientRects()].filter(({ width }) => width);
        return lines.length !== 1 || lines[0].right > name.closest("button").getBoundingClientRect().right;
    }).map(([word]) => word))"""


def require_whole_names(phone, longest):
    phone.expect(SHEET, longest)
    assert phone.run(BROKEN_WORDS, OPERATION_NAME) == []


def play_a_round(table, site, gm, pia, paul):
    for person, phone in {"greta": gm, "pia": pia, "paul": paul}.items():
        phone.open(person, site, table.url("board"))
    pia.tap("Rabbit")
    pia.expect(TRIBE_CARD, "Rabbit")
    pia.tap("Close", "Roll unrest")
    for phone in (pia, paul, gm):
        phone.expect("body", "I am ready")

    pia.tap("Rabbit")
    require_whole_names(pia, "Reconnaissance")
    pia.tap("Sabotage")
    paul.expect(PLAN, "Sabotage · Rabbit")
    paul.tap("Reptile", "Spreading the Word")
    pia.expect(PLAN, "Spreading the Word · Reptile")
    gm.tap("Rabbit", "Fortify")
    wait_until(lambda: table.plan(Role.GM), "the Watchers' order")
    for phone in (pia, paul, gm):
        phone.tap("I am ready")

    gm.tap("Success", "Publish the report", "Skip")
    paul.tap("Skip")
    pia.tap("Watch")
    for told in ("Spreading the Word", "Sabotage"):
        pia.expect(BEAT, told)
        pia.tap("Next")
    pia.tap("Go on")
    for phone in (gm, pia, paul):
        phone.expect("body", "Roll unrest")
        assert phone.run("() => [faults, document.documentElement.scrollWidth]") == [[], IPHONE["width"]]
    assert table.round.number == 2

"""A round's outline is put into words: the GM's and the leaders' if they wrote any, else the phrasebook's."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .happenings import CellSpoke, Wording
from .teller import Outline, Topic, order_key, watchers_key
from .voice import Voice


@dataclass(frozen=True)
class Passage:
    key: str
    text: str
    # The authors are the players whose words are in the passage.
    authors: tuple[str, ...] = ()
    wording: Wording = field(default_factory=Wording)


@dataclass(frozen=True)
class Tale:
    number: int
    # The keys are "title", "opening", "closing", one for each operation and Watcher move, and the tale's own.
    passages: dict[str, Passage]
    # The layout lists the keys of each paragraph's passages.
    layout: list[list[str]]
    # Each cell that fell in this round may have an epitaph from its leader.
    epitaphs: dict[str, str]

    @property
    def title(self) -> str:
        return self.passages["title"].text

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(self.passages[key].text for key in keys) for keys in self.layout]

    @property
    def in_the_tale(self) -> list[Passage]:
        return [self.passages[key] for keys in [["title"], *self.layout] for key in keys]

    @property
    def beside_the_tale(self) -> list[Passage]:
        told = {passage.key for passage in self.in_the_tale}
        return [passage for key, passage in self.passages.items() if key not in told]

    def of_order(self, order_id: str) -> Passage | None:
        return self.passages.get(order_key(order_id))

    def of_watchers(self, habitat: str) -> Passage | None:
        return self.passages.get(watchers_key(habitat))


def worded(
    voice: Voice, outline: Outline, wordings: Mapping[str, Wording], spoken: Mapping[str, CellSpoke]
) -> Tale:
    facts = outline.facts
    said = {cell: spoke for cell, spoke in spoken.items() if spoke.deed == facts.deed_of(cell)}
    epitaphs = {cell: spoke.epitaph for cell, spoke in said.items() if spoke.epitaph}

    def quoted(pool: str, text: str, cell: str = "") -> str:
        before, after = voice.book.word(pool).split("{text}")
        return before.replace("{cell}", cell) + " ".join(text.split()) + after

    def body(topic: Topic) -> Passage:
        wording, order = wordings.get(topic.key, Wording()), topic.order
        speakers = [said[cell] for cell in (order.cells if order else ()) if cell in said]
        lines = [spoke.line for spoke in speakers if spoke.line]
        # A leader's line takes the place of the dealt one, and follows one that the GM wrote.
        dealt = [] if lines else [voice.read(draw, wording.take) for draw in topic.draws]
        parts = [*([wording.text] if wording.text else dealt), *lines]
        note = facts.notes.get(order.id, "") if order else ""
        if note and any(spoke.with_note for spoke in speakers):
            parts.append(quoted("quote.note", note))
        authors = (spoke.author for spoke in speakers if spoke.line or (note and spoke.with_note))
        return Passage(topic.key, " ".join(parts), tuple(dict.fromkeys(authors)), wording)

    passages = {key: body(topic) for key, topic in outline.topics.items()}
    layout = [list(keys) for keys in outline.paragraphs]
    # Whatever the players wrote is in the tale, even of an operation that it had no room for.
    told = {key for keys in layout for key in keys}
    layout[-1][-1:-1] = [key for key, passage in passages.items() if passage.authors and key not in told]
    for cell, epitaph in epitaphs.items():
        key, words = f"epitaph:{cell}", quoted("quote.epitaph", epitaph, facts.names.cell(cell))
        passages[key] = Passage(key, words, (said[cell].author,))
        layout[-1].insert(-1, key)
    return Tale(facts.number, passages, layout, epitaphs)

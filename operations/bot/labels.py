"""The labels of /order's suggestions, such as "Ape · Restless 34", and how to read them back.

Discord's clients send a suggestion's label in place of its value when a command is edited or pasted.
"""

import re

from operations.features.by_post.notices.discord_text import cut
from operations.features.by_post.order_text.vocabulary import Kind, Vocabulary, exactly
from operations.state.scene import Scene

LONGEST_LABEL = 100
_DOT = " · "


def label(name: str, *details: str) -> str:
    return cut(_DOT.join([name, *filter(None, details)]), LONGEST_LABEL)


def unlabelled(scene: Scene, vocabulary: Vocabulary, kind: Kind, sent: str) -> str:
    """Replace each label by its value. Only the name counts, because the odds may have changed since."""
    values = {
        label(title): exactly(meaning)
        for meaning, title in vocabulary.titles.items()
        if meaning.kind == kind and (kind != "cell" or meaning.key in scene.position.cells)
    }
    if not values:
        return sent
    names = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    details = "[^+]*" if kind == "cell" else ".*"
    pattern = rf"(?:^|(?<=\+))\s*({names})(?:{_DOT}{details})?\s*(?=\+|$)"
    return re.sub(pattern, lambda found: values[found[1]], sent)

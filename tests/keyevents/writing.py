from insurgency.rules.ruleset import Clause
from operations.features.secrets.keyevents.agenda import agenda
from operations.features.secrets.keyevents.definition import KeyEvent
from operations.features.secrets.keyevents.services import write_key_event
from operations.state.scene import Scene
from tests.support.pages import soup_of
from tribes.viewers import Viewer

NOW = Clause("round", "at-least", 1)


def write(table, *condition, title="The turncoat", number=None, **parts):
    return write_key_event(table.gm, KeyEvent(title, condition or (NOW,), **parts), number)


def item(table, number=1):
    return agenda(Scene(Viewer.seated(table.gm)))[number]


def prompts(table):
    return [title.text for title in soup_of(table.get("gm", "board")).select("[id^=key-event-] h2")]

from msgspec.structs import replace

from insurgency.rules import Ending
from operations.features.advisors.solo import services
from operations.features.advisors.solo.game_seeds import GameSeed
from operations.features.setting_up.houserules.scenarios import scenario
from tests.support.cast import Table, account
from tests.support.pages import soup_of


def solo_table(capacity=7331, name="standard", code=None, player="pia"):
    """Returns a solo game in its first planning phase. With a `code` it is the game of that seed."""
    table = Table.__new__(Table)
    table.seed, table._draws = "solo", 0
    with table.seeds():
        if code:
            table.id = services.start_from_seed(account(player), GameSeed.read(code)).pk
        else:
            table.id = services.start_solo(account(player), name, capacity).pk
    table.pia = table.campaign.seats.get()
    table.work()
    return table


def ending_at(monkeypatch, *endings):
    """The scenarios with these endings alone, so that a game is short whatever their numbers are."""

    def shortened(name):
        rules = replace(scenario(name).rules, endings=tuple(Ending(*each) for each in endings))
        return replace(scenario(name), rules=rules, watchers=replace(scenario(name).watchers, endings=()))

    monkeypatch.setattr(services, "scenario", shortened)


def play(solo, *orders):
    for order in orders or [("sabotage", "rabbit", "players")]:
        solo.order(*order)
    solo.ready(solo.pia)


def on_screen(solo, selector):
    return " ".join(soup_of(solo.get("player", "board")).select_one(selector).text.split())


def finish(solo, *orders):
    """Plays the last round, and watches its result."""
    play(solo, *orders)
    solo.catch_up()
    return solo

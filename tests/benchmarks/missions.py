"""An action at a table of 20 units, with the redrawn table that answers it, against the board page."""

from itertools import count

from operations.features.missions import services
from tests.missions.playing import act, set_the_scene, state, to_the_mission
from tests.support.cast import Table

from .measure import medians, report

LOG = 150


def main():
    table = set_the_scene(to_the_mission(Table()))
    act(table, "gm", "add-enemy", count=18)
    act(table, "gm", "mech", "u2", hp=9999, max_hp=9999)
    act(table, "gm", "start-encounter")
    for number in range(LOG):
        services.act(table.gm, "harm", "u2", {"amount": 3, "harm": "kinetic"}, 1000 + number)
    act(table, "player", "begin-turn", "u1")
    assert len(state(table).units) == 20
    stamps = count(5000)

    def send(role, do, unit, **fields):
        sent = {"do": do, "unit": unit, "seen": next(stamps), **fields}
        headers = {"HX-Request": "true", "HX-Target": "div#table"}
        assert table.clients[role].post(table.url("mission-act"), sent, headers=headers).status_code == 200

    shot = {"weapon": "Rifle", "target": "u2", "distance": 3, "cover": "none", "accuracy": 20}
    taken = medians(
        {
            "board": lambda: table.get("player", "board"),
            "An attack": lambda: send("player", "skirmish", "u1", **shot),
            "An override": lambda: send("gm", "state", "u1", refresh="on"),
            "Damage": lambda: send("gm", "harm", "u2", amount=3, harm="energy"),
            "Clearing up": lambda: send("gm", "state", "u2", spare="on"),
        },
        repeats=25,
    )
    board = taken["board"]
    for name in ("An attack", "Damage", "An override"):
        report(
            f"{name}, 20 units / board", taken[name] / board, 2, detail=f"{taken[name]:.1f} / {board:.1f} ms"
        )

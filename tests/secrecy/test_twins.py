"""Two campaigns that differ only in one side's secrets give everyone else the same responses."""

import os
import re
from datetime import UTC, datetime
from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pytest
import time_machine
from django.db import transaction

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.editions import with_full_capacity
from operations.play.campaigns import end_campaign
from operations.state.reusing import forget_everything
from tests.api.calls import looks as api_looks
from tests.bot.asking import looks as bot_looks
from tests.support.cast import Table
from tribes.models import Campaign

from .roles import PUBLIC_TOKEN
from .routes import ROUTES, address, client_of, each_subject, in_campaign

pytestmark = [pytest.mark.django_db, pytest.mark.long, pytest.mark.postgres]

CONTROLS = {"board", "pulse"}
# TWIN_ROUTES=board,round narrows the comparison while you work on those pages.
COMPARED = (
    os.environ["TWIN_ROUTES"].split(",")
    if "TWIN_ROUTES" in os.environ
    else [name for name in ROUTES if in_campaign(name) or name in ("home", "join")]
)


def unpacked(body):
    """Unpacks a workbook, since its zip directory holds the real time of day."""
    if not body.startswith(b"PK"):
        return body
    with ZipFile(BytesIO(body)) as packed:
        return b"".join(map(packed.read, packed.namelist()))


def answers(table, name, role):
    route, client, url = ROUTES[name], client_of(table, role), address(table, name, role)
    for query in ("", *route.queries) if route.method == "get" else ():
        yield query, client.get(f"{url}?{query}")
    for body, side in product(route.bodies, ("gm", "player")):
        sent = body | {"side": side, "round": table.round.number}
        yield str(sent), client.post(url, sent, headers={"Accept": "application/json"})


def by_other_ways(table, role):
    """What the API and the bot tell a seat."""
    if seat := {"gm": table.gm, "player": table.pia, "spectator": table.sam}.get(role):
        for way, looks in (("api", api_looks), ("bot", bot_looks)):
            for query, got in looks(table, seat):
                yield (role, way, query), (200, got)


def look(table, side, others, names=COMPARED):
    """Every response that the others can get, less what differs between any two requests or campaigns."""
    seen = {}
    for role in [side, *others]:
        for name in CONTROLS if role == side else names:
            route = ROUTES[name]
            if role not in route.who or not route.comparable:
                continue
            for query, response in answers(table, name, role):
                body = unpacked(response.getvalue()).decode("latin-1") + response.get("Location", "")
                # The map's digest and the drafts' owner follow ids, which PostgreSQL does not roll back.
                body = re.sub(
                    r'(csrfmiddlewaretoken" value="|X-CSRFToken": "|data-digest="|-owner" content=")\w+',
                    "",
                    body,
                )
                seen[role, name, query] = (
                    response.status_code,
                    re.sub(rf"(campaigns?(?:/|%2F|-|=)){table.id}\b", r"\1ID", body),
                )
    return seen | {key: got for role in others for key, got in by_other_ways(table, role)}


def lifetime(side, twin, others):
    """What is seen at each stage of two rounds in which `side` has the secrets of this twin."""
    differs = {"gm": twin if side == "gm" else "a", "players": twin if side == "player" else "a"}
    forget_everything()
    with transaction.atomic(), time_machine.travel(datetime(2030, 5, 1, tzinfo=UTC), tick=False):
        table = Table(ruleset=with_full_capacity(DEFAULT_RULESET, {"a": 100, "b": 137}[differs["gm"]]))
        Campaign.objects.update(public_token=PUBLIC_TOKEN)
        each_subject("prepare", table)
        stages = {}
        for number in (1, 2):
            table.roll_unrest()
            each_subject("gm_secrets", table, differs["gm"])
            each_subject("player_secrets", table, differs["players"])
            stages[number, "planning"] = look(table, side, others)
            # The seal opens the Resistance's plan, so from here on the twins must have the same one.
            table.round.operations.all().delete()
            table.order("sabotage", "rabbit", "players", note="At dusk")
            table.order("spreading-the-word", "reptile", "reptile-1")
            table.call_time()
            if number == 1:
                stages[number, "mission"] = look(table, side, others)
            table.mission("triumph" if number == 1 else "costly")
            if number == 2:
                stages[number, "records"] = look(table, side, others)
            table.keep_records()
        end_campaign(table.gm)
        stages["ended"] = look(table, side, others)
        transaction.set_rollback(True)
    return {(stage, *key): response for stage, seen in stages.items() for key, response in seen.items()}


@pytest.mark.parametrize(
    ("side", "others"), [("gm", ["player", "spectator", "public"]), ("player", ["gm", "spectator"])]
)
def test_one_sides_secrets_change_nothing_that_others_get(side, others):
    a, b = lifetime(side, "a", others), lifetime(side, "b", others)
    differing = [key for key in a if a[key] != b[key]]
    leaks = [key for key in differing if key[1] != side]
    for key in leaks:
        assert a[key] == b[key], f"{key} is the first of {leaks}"
    # The side itself does see a difference, so the comparison can fail.
    assert {name for _, _, name, _ in differing} == CONTROLS

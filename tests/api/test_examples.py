"""Every example of the docs page and of the manual is a call that works."""

import json
import re

import pytest

from insurgency.paths import ROOT
from operations.play.undoing import undo

from .calls import Api

ROOT_PATH = "/api/v1/campaigns/{campaign_id}"


@pytest.fixture
def examples(client, db):
    """The bodies that the description offers, by method and path."""
    described = client.get("/api/v1/openapi.json").json()
    found = {}
    for path, calls in described["paths"].items():
        for method, call in calls.items():
            if body := call.get("requestBody"):
                name = re.search(r"#/components/schemas/(\w+)", json.dumps(body))[1]
                schema = described["components"]["schemas"][name]
                assert not any("examples" in field for field in schema["properties"].values())
                found[path.removeprefix(ROOT_PATH)] = method.upper(), schema["examples"]
    return found


def test_every_example_of_the_docs_page_works(examples, table):
    gm, pia, paul = (Api(seat) for seat in (table.gm, table.pia, table.paul))
    tried = set()

    def run(api, *paths):
        for path in paths:
            method, bodies = examples[path]
            for body in bodies:
                api.ok(method, path.replace("{room}", "all"), body)
            tried.add(path)
            table.work()

    run(gm, "/unrest", "/deadline", "/talk/{room}", "/mission", "/mission/undo")
    table.campaign.seats.filter(pk=table.paul.pk).update(name="Player 2")
    run(pia, "/leaders", "/cell-name", "/leaders/gift", "/vote", "/part/answer", "/away")
    run(pia, "/plan/reading", "/plan", "/rolls", "/ready")
    run(gm, "/call-time")
    undo(table.gm, "phase", table.campaign.step)
    run(gm, "/execution", "/outcome", "/records", "/unrest", "/lock", "/unlock", "/lock")
    run(pia, "/plan", "/show-plan")
    run(paul, "/show-plan")
    run(gm, "/resistance-ready")
    assert tried == set(examples)


def test_every_body_in_the_manuals_table_works(planning):
    pia, sent = Api(planning.pia), []
    for row in re.findall(
        r"^\| `.*", (ROOT / "docs/reference/api.md").read_text(encoding="utf-8"), re.MULTILINE
    ):
        for body in re.findall(r"`(\{.*?\})`", row):
            method, path = re.search(r"`(PUT|POST) (/\w+)`", row).groups()
            pia.ok(method, path, json.loads(body))
            sent.append(path)
    assert sent == ["/plan", "/plan", "/rolls"]


def test_a_note_that_is_left_out_is_remarked_on(planning):
    plan = Api(planning.pia).ok("PUT", "/plan", {"text": "// At dusk\nPlayers: Recon at Cats"})
    assert plan["remarks"] == ["Line 1: The note belongs to no order, and is left out."]

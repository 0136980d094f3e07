"""The checks on a released database. They run in `manage.py shell`, which has migrated it by then."""

import json
from pathlib import Path

from django.test import Client
from django.test.utils import setup_test_environment

from operations.features.checking.fairness.verification import verify
from tests.archive.saga import exported
from tests.support.cast import signed_in
from tribes.models import Account

CAMPAIGN = "/campaigns/1/"


def lost(old, new, path="campaign"):
    """The places where `new` lacks or changes what `old` held. A later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "shape" in old:
            # Each released tribe is a default one, and has its own animal in place of a plain shape.
            old = old | {"shape": old["key"]}
        return [place for key in old for place in lost(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            place
            for n, pair in enumerate(zip(old, new, strict=True))
            for place in lost(*pair, f"{path}[{n}]")
        ]
    return [] if old == new else [f"{path}: {old!r:.200} became {new!r:.200}"]


def check(name):
    folder = Path(name)
    setup_test_environment()
    assert verify(1).rounds == 5
    archive = json.loads((folder / "archive.json").read_bytes())
    missing = lost(archive["campaign"], exported(1)["campaign"])
    assert not missing, missing

    for name in ("greta", "pia"):
        client = signed_in(name)
        assert client.get(CAMPAIGN).status_code == 200
        assert client.get("/host/").status_code == (200 if name == "greta" else 403)
        assert "The gate fell" in client.get(f"{CAMPAIGN}rounds/4/").text

    # Those who have played are spared the welcome cards and the tips. A spectator has not played.
    people = Account.objects.filter(username__in=["greta", "pia", "sam"]).order_by("username")
    spared = [(True, False), (True, False), (False, True)]
    assert list(people.values_list("was_welcomed", "wants_tips")) == spared

    if (file := folder / "ways-in.json").exists():
        ways_in = json.loads(file.read_bytes())
        script, guest = Client(headers={"Authorization": f"Bearer {ways_in['token']}"}), Client()
        assert "Through the drain" in script.get(f"/api/v1{CAMPAIGN}plan").text
        assert "Meet at the weir" in script.get(f"/api/v1{CAMPAIGN}talk/players").text
        guest.post(ways_in["guest"])
        assert "Gustav" in guest.get(CAMPAIGN).text

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from insurgency.rules import DEFAULT_RULESET, Roll
from operations.features.setting_up.houserules.files import write_ruleset
from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from tests.support.pages import soup_of, text_of
from tribes.models import Campaign

from .forms import adopt, in_force, pending, save

# Files that people have saved must load for good, so this one is never written again.
FORMAT_1 = (Path(__file__).parent / "format-1.json").read_bytes()
DEFAULTS = write_ruleset(DEFAULT_RULESET)


def load(table, content):
    return table.post("gm", "rules-file", file=SimpleUploadedFile("rules.json", content))


def start(table, content, **fields):
    data = fields | {"name": "Second try", "file": SimpleUploadedFile("rules.json", content)}
    return table.clients["outsider"].post(reverse("start-from-ruleset"), data)


def test_a_saved_ruleset_starts_another_campaign_with_the_same_rules(table):
    save(table, "rules-add-tribe", name="Deer", population=70)
    adopt(table, "rules-watchers", regain=2)
    download = table.get("gm", "rules-download")
    assert "GM-ONLY" in download["Content-Disposition"]
    assert "secrets" in json.loads(download.content)["notice"]
    start(table, download.content, full_capacity=100)
    second = Campaign.objects.get(name="Second try")
    assert second.editions.get().ruleset == in_force(table)
    assert second.tribes.get(key="deer").population == 70


def test_a_format_1_file_goes_into_the_draft_and_loses_no_tribe(planning):
    load(planning, FORMAT_1)
    draft = draft_ruleset(planning.campaign)
    assert list(draft.rules.valley) == ["docks", "spire"]
    assert (draft.rules.unrest, draft.watchers.full_capacity) == (Roll(1, -1), 60)
    assert sum(habitat.left_out for habitat in draft.rules.habitats) == 8
    assert "Dog: in play → out of play" in pending(planning)
    assert in_force(planning) == DEFAULT_RULESET


def test_loading_the_defaults_undoes_every_change(table):
    adopt(table, "rules-operation", "purge", name="Cull", danger_dice=4)
    table.post("gm", "rules-file", reset="all")
    assert draft_ruleset(table.campaign) == DEFAULT_RULESET


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_notepad_saved_again_still_loads(table, encoding):
    load(table, DEFAULTS.decode().replace('"Dog"', '"Füchse"').replace("\n", "\r\n").encode(encoding))
    assert pending(table) == ["Dog · Name: Dog → Füchse"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" " * 1_100_000, "1 MB at most"),
        (
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0\x1f\xf3\xffa",
            "not text in UTF-8",
        ),
        (b"[1, 2]", "not a ruleset file"),
        (b'{"x": ' + b"[" * 200_000, "not a ruleset file"),
        (DEFAULTS[:500], "damaged"),
        (b'{"format": 2, "ruleset": []}', "has format 2"),
        (DEFAULTS.replace(b'"success_dice": 10', b'"success_dice": 99'), "operations[0].success_dice"),
        (DEFAULTS.replace(b'"key": "ape"', b'"key": "dog"'), "“dog” is used twice"),
        (DEFAULTS.replace(b'"Dog"', b'"D\\u0000g"'), "control character"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_reason(table, content, reason):
    for response in (load(table, content), start(table, content)):
        assert response.status_code == 422
        assert reason in text_of(response)
    assert soup_of(response).select_one("[name=name]")["value"] == "Second try"
    assert (pending(table), Campaign.objects.count()) == ([], 1)

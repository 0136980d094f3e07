"""Pages and the ways in ask the policy and the read models, and work nothing out for themselves."""

import re

import pytest

from insurgency.paths import ROOT
from operations.state import policy

TEMPLATES = sorted((ROOT / "templates").rglob("*.html"))
ROLE = r"viewer\.(is_gm|is_player|plays|manages|(own_)?seat\.(role|manages|organiser))\b"
IN_A_TAG = re.compile(r"{%[^%]*(" + ROLE + r"|viewer\.(role|side)\b(?!\.label))")
IN_CODE = re.compile(
    ROLE
    + r"|viewer\.(role|side) (==|!=|in) |campaign_(page|form|button)\((gm|manager|players|sides|members)\)"
)
ASKED = re.compile(r'\|may:"([^"]*)"|"([^"]*)" (?:not )?in (?:scene\.actions|screen\.may)')


def code_in(*packages):
    return [file for package in packages for file in (ROOT / "operations" / package).rglob("*.py")]


def matching(pattern, files):
    return [str(file.relative_to(ROOT)) for file in files if pattern.search(file.read_text(encoding="utf-8"))]


def test_no_template_asks_for_a_role():
    assert matching(IN_A_TAG, TEMPLATES) == []


@pytest.mark.parametrize("tag", ["{% if a and viewer.is_gm %}", '{% if viewer.role == "gm" %}'])
def test_a_question_about_a_role_is_noticed(tag):
    assert IN_A_TAG.search(tag)


def test_templates_ask_only_for_what_the_policy_lists():
    found = (match for file in TEMPLATES for match in ASKED.findall(file.read_text(encoding="utf-8")))
    asked = {right or action for right, action in found}
    assert asked and asked <= policy.ACTIONS.keys() | policy.SIGHTS.keys()


def test_no_way_in_and_no_read_model_asks_for_a_role():
    assert matching(IN_CODE, code_in("web", "api", "bot", "templatetags", "reading")) == []


def test_a_template_tag_holds_no_read_model():
    reads = re.compile(
        r"(?m)^class |\.objects\b|\.events\(\)|this_round\(|\.every\(|operations\.events|\.happenings "
    )
    assert matching(reads, code_in("templatetags")) == []


def test_a_features_read_models_are_in_its_reading_module_and_take_no_lock():
    assert not list((ROOT / "operations").rglob("selectors.py"))
    reading = [file for file in code_in("features") if "reading" in (file.stem, file.parent.name)]
    assert matching(re.compile(r"(?m)^from (operations\.state\.game|\S*\.services) import"), reading) == []
    assert matching(IN_CODE, reading) == []

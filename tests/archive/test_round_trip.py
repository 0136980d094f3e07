import json
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from operations.events.phases import SeedsKept
from operations.features.by_post.deadlines.services import start_the_clock
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.archive.sections import SECTIONS, Section
from operations.models import Event, Operation, Phase, PhaseRequest, Round, WatcherForce, WatcherOperation
from operations.play.campaigns import end_campaign, reveal_everything
from operations.play.invitations import invite
from operations.play.requests import ask_for_phase
from operations.play.seats import leave
from operations.state.game import happened
from tests.corrections.support import seal_only
from tests.support.cast import PASSWORD
from tribes.errors import Refused
from tribes.models import Account, Campaign, Cell, Edition, Seat, Tribe

from .fixture import FIXTURE
from .saga import exported, imported, seated, take_back, type_unrest


def stages(table):
    yield "planning"
    ask_for_phase(table.gm, Phase.PLANNING, table.campaign.step)
    yield "time called"
    seal_only(table)
    ask_for_phase(table.gm, Phase.EXECUTION, table.campaign.step)
    yield "execution"
    table.work()
    yield "mission"
    table.mission()
    yield "records"
    table.keep_records()
    yield "insurgency"
    type_unrest(table)
    yield "typed dice waiting"
    take_back(table, "round")
    yield "a round undone"
    leave(table.sam)
    end_campaign(table.gm)
    reveal_everything(table.gm)
    yield "revealed"


def test_export_import_and_export_give_an_equal_campaign_in_every_phase(saga):
    Campaign.objects.update(planning_hours=48)
    for stage in stages(saga):
        first = exported(saga.id)
        second = exported(imported(first).pk)
        assert second["campaign"] == first["campaign"], stage
        assert second["source"] != first["source"]
        assert verify(imported(exported(saga.id, Sight.GM)).pk), stage


def test_an_imported_campaign_holds_the_same_rows(saga):
    copy = imported(exported(saga.id))
    columns = ("sequence", "round", "kind", "audience", "actor", "tags", "undone", "at")
    assert list(copy.events.values(*columns)) == list(saga.campaign.events.values(*columns))
    assert copy.rounds.get(number=4).deadline.microsecond == 123456
    assert copy.cells.get(key="reptile-1").name == "Schuppen 🦎"
    assert list(copy.seats.values_list("name", "ready", "account")) == [
        ("greta", False, None),
        ("pia", True, None),
        ("paul", False, None),
        ("sam", False, None),
    ]
    order = copy.rounds.get(number=4).operations.get()
    assert (order.note, order.changed_by) == ("Only we know", copy.seats.get(name="paul"))


def test_an_imported_campaign_plays_on_with_the_same_dice(saga):
    ask_for_phase(saga.gm, Phase.PLANNING, saga.campaign.step)
    copy = seated(imported(exported(saga.id)))
    start_the_clock(copy.gm)
    for table in (saga, copy):
        table.work()
        table.play_round(verdict="roll")
    assert (copy.round.number, copy.position, copy.capacity) == (5, saga.position, saga.capacity)
    take_back(copy, "round")
    copy.play_round()
    assert verify(copy.id).rounds == 5


def test_importing_announces_nothing(saga):
    archive, heard = exported(saga.id), []

    def listen(happening, **_):
        heard.append(happening)

    happened.connect(listen)
    imported(archive)
    assert heard == []
    saga.call_time()
    assert heard


def test_an_archive_holds_no_credential(saga):
    Account.objects.update(email="greta@example.org")
    Campaign.objects.update(public_token="a-public-token-of-some-length")
    token = invite(saga.gm, "player").token
    text = json.dumps(exported(saga.id))
    for secret in (token, "a-public-token", "example.org", PASSWORD, saga.gm.account.password):
        assert secret not in text


def test_the_commands_print_the_archive_the_id_and_a_link_for_each_seat(saga, tmp_path, client):
    archive, out, err = StringIO(), StringIO(), StringIO()
    call_command("export_campaign", saga.id, stdout=archive)
    assert json.loads(archive.getvalue())["format"] == 1
    (tmp_path / "a.json").write_text(archive.getvalue(), encoding="utf-8")
    call_command("import_campaign", tmp_path / "a.json", "--json", stdout=out, stderr=err)
    assert json.loads(out.getvalue()) == {"campaign": Campaign.objects.latest("pk").pk}
    links = [line.split()[-1] for line in err.getvalue().splitlines()[1:5]]
    assert [client.get(link[link.index("/join/") :]).status_code for link in links] == [200] * 4


@pytest.mark.parametrize("flags", [[], ["--same-dice"]])
def test_an_import_draws_new_seeds_unless_it_is_an_exact_move(planning, tmp_path, flags):
    (tmp_path / "a.json").write_text(json.dumps(exported(planning.id)), encoding="utf-8")
    call_command("import_campaign", tmp_path / "a.json", *flags, stdout=StringIO())
    copy = seated(Campaign.objects.latest("pk"))
    seen, in_force = planning.happenings(SeedsKept)[-1], copy.happenings(SeedsKept)[-1]
    assert (seen.public == in_force.public, seen.capacity == in_force.capacity) == (bool(flags),) * 2
    copy.play_round(("spreading-the-word", "ape", "reptile-1"))
    assert verify(copy.id).rounds == 2


def test_the_gms_copy_cannot_promise_the_same_dice(planning, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(exported(planning.id, Sight.GM)), encoding="utf-8")
    with pytest.raises(CommandError, match="cannot roll the same dice"):
        call_command("import_campaign", tmp_path / "a.json", "--same-dice")


def test_the_kept_archive_of_format_1_still_opens_and_plays_on(db):
    table = seated(imported(json.loads(FIXTURE.read_bytes())))
    table.play_round()
    assert verify(table.id).rounds == 5
    assert table.get("player", "round", 2).status_code == 200


def test_a_subject_joins_with_a_section(table, monkeypatch):
    loaded = {}

    def load(campaign, data):
        if "" in data:
            raise Refused("blank", "A motto cannot be blank.")
        loaded[campaign.pk] = data

    def dump(campaign, sight):
        return ["Bite back"] if sight == Sight.WHOLE else None

    monkeypatch.setitem(SECTIONS, "mottos", Section(list[str], dump, load))
    archive = exported(table.id)
    assert loaded == {imported(archive).pk: ["Bite back"]}
    assert "mottos" not in exported(table.id, Sight.GM)["campaign"]["sections"]
    for data, cause in (([""], "cannot be blank"), ([1], "Expected `str`")):
        archive["campaign"]["sections"]["mottos"] = data
        with pytest.raises(Refused, match=f"sections.mottos: .*{cause}"):
            imported(archive)


DRAFT = "standing round number version type habitat note changed_by changed_at"
# The columns that the archive itself holds, and after the bar those that it leaves out on purpose.
COLUMNS = {
    Campaign: " ".join(Campaign.OPTIONS)
    + " name created_at round_number scouted disinformation ended revealed"
    " | deleted_at sandbox is_lesson public_token step public_revision players_revision gm_revision"
    " public_talk players_talk gm_talk embeddable"
    " imported_at partial plans_due clock_held told_beat put_away",
    Edition: "number text",
    Seat: "number name role organiser ready joined_at left_at away_until | account watched_round"
    " removed real_dice waiting has_archive earlier_mail looked_at",
    Tribe: "key population insurgency founded abandoned",
    Cell: "key home number name founded_in lost_in leader awaits_name",
    Round: "number edition phase deadline plan_revision watcher_plan_revision",
    Operation: f"{DRAFT} cells disinformation scouting",
    WatcherOperation: DRAFT,
    WatcherForce: "capacity",
    PhaseRequest: "phase reason actor faces asked_at | step done_at",
    Event: "round kind audience actor data undone at | sequence tags",
}
IN_SECTIONS = ("RulesetDraft", "ValleyPicture", "Remark", "Proposal", "Move")
LEFT_OUT = {
    "Invitation": "Its token is a credential.",
    "SeatKey": "It is a credential.",
    "StartedCampaign": "An import counts against whoever makes it.",
    "Webhook": "Its address is a credential.",
    "Notice": "An import must send nothing.",
    "Reminder": "The sweep plans a new one.",
    "Forecast": "It can be run again.",
}


def has_a_campaign_behind_it(model, seen=()):
    parents = {field.related_model for field in model._meta.fields if field.related_model} - {model, *seen}
    return model is Campaign or any(has_a_campaign_behind_it(parent, (model, *seen)) for parent in parents)


def test_every_model_of_a_campaign_is_archived_or_left_out_on_purpose():
    models = set(filter(has_a_campaign_behind_it, apps.get_models(include_auto_created=True)))
    others = {model.__name__ for model in models - set(COLUMNS)}
    assert others == {*IN_SECTIONS, *LEFT_OUT}, "See 'Where things go' in docs/architecture.md."


@pytest.mark.parametrize("model", COLUMNS)
def test_every_column_is_archived_or_left_out_on_purpose(model):
    assert {field.name for field in model._meta.fields} - {"id", "campaign"} == set(
        COLUMNS[model].split()
    ) - {"|"}

"""Every page. docs/reference/api.md lists those that are public."""

from django.urls import include, path

from operations.features.setting_up.houserules.listings import LISTINGS

from .app import views as app
from .archive import views as archive
from .autopilot import views as autopilot
from .calculators import views as calculators
from .calculators.kinds import KINDS as CALCULATORS
from .campaigns import views as campaigns
from .chronicle import views as chronicle
from .corrections import housekeeping, undoing
from .corrections import views as corrections
from .deadlines import views as deadlines
from .demo import views as demo
from .exports import views as exports
from .fairness import views as fairness
from .forecast import views as forecast
from .forgetting import views as forgetting
from .guidance import views as guidance
from .history import renaming
from .history import views as history
from .hosting import legal, moving
from .houserules import editing as rules_editing
from .houserules import endings as rules_endings
from .houserules import entries as rules_entries
from .houserules import files as rules_files
from .houserules import map as rules_map
from .houserules import numbers as rules_numbers
from .houserules import rules as rulebook
from .keyevents import views as keyevents
from .lesson import views as lesson
from .missions import views as missions
from .notices import devices
from .notices import views as notices
from .play import dice, planning
from .play import views as play
from .pulse import pulse
from .reveals import views as reveals
from .seats import admitting, joining, keys
from .seats import views as seats
from .solo import views as solo
from .tabletop import views as tabletop
from .tale import views as tale
from .talk import views as talk
from .team import views as team
from .tribe_tables import views as tribe_tables

of_a_campaign = [
    path("", play.board, name="board"),
    path("screen/", play.table_screen, name="table-screen"),
    path("run/<slug:phase>/<int:step>/", play.run_phase, name="run-phase"),
    path("plan/change/", planning.change, name="change-plan"),
    path("plan/weigh/", planning.weigh_order, name="weigh-order"),
    path("plan/explain/", planning.explain_offers, name="explain-offers"),
    path("plan/outlook/", planning.outlook, name="outlook"),
    path("plan/repeat/", planning.repeat, name="repeat-plan"),
    path("plan/suggest/", planning.suggest, name="suggest-plan"),
    path("plan/text/", planning.as_text, name="plan-text"),
    path("plan/ready/", play.ready, name="ready"),
    path("plan/lock/", play.lock, name="lock-watchers"),
    path("plan/unlock/", play.unlock, name="unlock-watchers"),
    path("plan/show/", play.show_plan, name="show-plan"),
    path("plan/spoken/ready/", play.spoken_ready, name="spoken-ready"),
    path("explain/<slug:term>/", guidance.explain, name="explain"),
    path("welcome/", guidance.welcome, name="welcome"),
    path("welcome/seen/", guidance.welcomed, name="welcomed"),
    path("tips/", guidance.tips, name="tips"),
    path("team/", team.team, name="team"),
    path("team/share/", team.share, name="share-cells"),
    path("team/give/", team.give, name="give-cell"),
    path("team/name/", team.name, name="name-cell"),
    path("team/vote/", team.vote, name="vote"),
    path("team/answer/", team.answer, name="answer-teammate"),
    path("team/away/", team.away, name="be-away"),
    path("team/news/", team.news, name="catch-up"),
    path("dice/unrest/", dice.unrest_dice, name="unrest-dice"),
    path("dice/execution/", dice.execution_dice, name="execution-dice"),
    path("outcome/", dice.enter_outcome, name="enter-outcome"),
    path("talk/", talk.talk, name="talk"),
    path("tell/", play.tell, name="tell-report"),
    path("watched/", play.watched, name="watched-report"),
    path("cells/<slug:key>/rename/", renaming.rename, name="rename-cell"),
    path("archive/", archive.archive, name="archive"),
    path("archive.json", archive.download, name="download-archive"),
    path("autopilot/", autopilot.autopilot, name="autopilot"),
    path("solo/missions/", solo.choose_missions, name="choose-missions"),
    path("rehearse/", autopilot.rehearse, name="rehearse"),
    path("organisers/<int:number>/", autopilot.make_organiser, name="make-organiser"),
    path("pulse/", pulse, name="pulse"),
    path("campaign/", campaigns.overview, name="campaign"),
    path("manage/", campaigns.manage, name="manage"),
    path("end/", campaigns.end, name="end"),
    path("play-on/", campaigns.play_on, name="play-on"),
    path("resume/", campaigns.resume, name="resume"),
    path("reveal-all/", campaigns.reveal_all, name="reveal-all"),
    path("history/chronicle/", chronicle.chronicle, name="chronicle"),
    path("rounds/<int:number>/story/", chronicle.write_story, name="add-story"),
    path("rounds/<int:number>/story/<slug:key>/", chronicle.write_story, name="edit-story"),
    path("rounds/<int:number>/story/<slug:key>/withdraw/", chronicle.withdraw_story, name="withdraw-story"),
    path("public-link/", chronicle.public_link, name="public-link"),
    path("deadline/", deadlines.deadline, name="deadline"),
    path("deadline/lift/", deadlines.lift_deadline, name="lift-deadline"),
    path("deadline/pace/", deadlines.set_pace, name="set-pace"),
    path("deadline/start/", deadlines.start_the_clock, name="start-clock"),
    path("deadline/pause/", deadlines.pause, name="pause"),
    path("switch-sides/", demo.switch, name="switch-sides"),
    path("tale/", tale.reword_tale, name="reword-tale"),
    path("rounds/<int:number>/words/<slug:key>/", tale.cell_words, name="cell-words"),
    path("history/export/", exports.exports, name="exports"),
    path("history/export/history.xlsx", exports.history_xlsx, name="history-xlsx"),
    path("history/export/<slug:table>.csv", exports.history_csv, name="history-csv"),
    path("history/export/chronicle.html", exports.chronicle_file, name="chronicle-file"),
    path("history/export/print/", exports.print_chronicle, name="print-chronicle"),
    path("rounds/<int:number>/copy/", exports.copy_round, name="copy-round"),
    path("summary.png", exports.summary_png, name="summary-png"),
    path("rounds/<int:number>/summary.png", exports.summary_png, name="round-png"),
    path("map.png", exports.map_png, name="map-png"),
    path("dice/", fairness.dice, name="dice"),
    path("rounds/<int:number>/dice/", fairness.dice, name="round-dice"),
    path("forecast/", forecast.forecast, name="forecast"),
    path("forecast/cancel/", forecast.cancel, name="cancel-forecast"),
    path("history/", history.history, name="history"),
    path("history/charts/", history.charts, name="charts"),
    path("history/tribes/", history.tribes, name="tribes-and-cells"),
    path("history/tribes/<slug:key>/", history.tribe, name="tribe"),
    path("history/cells/<slug:key>/", history.cell, name="cell"),
    path("history/luck/", history.luck, name="luck"),
    path("history/debrief/", history.debrief, name="debrief"),
    path("rounds/<int:number>/", history.round_report, name="round"),
    path("rules/", rulebook.rules, name="rules"),
    path("rules/edit/", rules_editing.first_editor, name="house-rules"),
    path("rules/adopt/", rules_editing.adopt, name="rules-adopt"),
    path("rules/discard/", rules_editing.discard, name="rules-discard"),
    path("rules/map/", rules_map.edit_map, name="rules-map"),
    path("rules/picture/", rules_map.change_picture, name="rules-picture"),
    path("rules/bands/", rules_numbers.bands, name="rules-bands"),
    path("rules/numbers/", rules_numbers.numbers, name="rules-numbers"),
    path("rules/endings/", rules_endings.endings, name="rules-endings"),
    path("rules/watchers/", rules_numbers.watchers, name="rules-watchers"),
    path("rules/file/", rules_files.file, name="rules-file"),
    path("rules/download/", rules_files.download, name="rules-download"),
    path("valley.webp", rules_map.picture, name="valley-picture"),
    *(
        path(address, view, {"listing": listing}, name)
        for listing in LISTINGS
        for address, view, name in (
            (f"rules/{listing.noun}s/", rules_entries.entries, listing.list_route),
            (f"rules/add-{listing.noun}/", rules_entries.entry, listing.add_route),
            (f"rules/{listing.noun}s/<slug:key>/", rules_entries.entry, listing.edit_route),
        )
    ),
    path("key-events/", keyevents.key_events, name="key-events"),
    path("key-events/new/", keyevents.write, name="add-key-event"),
    path("key-events/<int:number>/", keyevents.write, name="edit-key-event"),
    path("key-events/<int:number>/delete/", keyevents.delete, name="delete-key-event"),
    path("key-events/<int:number>/fire/", keyevents.fire, name="fire-key-event"),
    path("key-events/<int:number>/postpone/", keyevents.postpone, name="postpone-key-event"),
    path("key-events/<int:number>/drop/", keyevents.drop, name="drop-key-event"),
    path("key-events/<int:number>/put-back/", keyevents.put_back, name="put-back-key-event"),
    path("corrections/", corrections.overview, name="corrections"),
    path("corrections/capacity/", corrections.capacity, name="correct-capacity"),
    path("corrections/disinformation/", corrections.disinformation, name="correct-disinformation"),
    path("corrections/tribes/<slug:key>/", corrections.tribe, name="correct-tribe"),
    path("corrections/tribes/<slug:key>/add-cell/", corrections.add_cell, name="add-cell"),
    path("corrections/cells/<slug:key>/destroy/", corrections.destroy_cell, name="destroy-cell"),
    path("corrections/cells/<slug:key>/restore/", corrections.restore_cell, name="restore-cell"),
    path("undo/phase/", undoing.undo, {"reach": "phase"}, name="undo-phase"),
    path("undo/round/", undoing.undo, {"reach": "round"}, name="undo-round"),
    path("hand-over/", housekeeping.hand_over, name="hand-over"),
    path("delete/", housekeeping.delete, name="delete-campaign"),
    path("mission/", missions.mission, name="mission"),
    path("gm-sheet/", missions.gm_sheet, name="gm-sheet"),
    path("mission/act/", missions.act, name="mission-act"),
    path("mission/undo/", missions.undo, name="mission-undo"),
    path("mission/dice/", missions.dice, name="mission-dice"),
    path("notices/", notices.notices, name="notices"),
    path("notices/nudge/", notices.nudge, name="nudge"),
    path("notices/test/", notices.test_webhook, name="test-webhook"),
    path("notices/disconnect/", notices.remove_webhook, name="remove-webhook"),
    path("reveal/", reveals.reveal, name="reveal"),
    path("at-the-table/", tabletop.at_the_table, name="at-the-table"),
    path("as-spectator/", tabletop.as_spectator, name="as-spectator"),
    path("table/", seats.table, name="table"),
    path("table/invite/", seats.invite, name="invite"),
    path("table/revoke/", seats.revoke, name="revoke-invitation"),
    path("table/leave/", seats.leave, name="leave-table"),
    path("table/seats/<int:number>/invite/", seats.invite_to_seat, name="invite-to-seat"),
    path("table/seats/<int:number>/let-in/", admitting.let_in, name="let-in"),
    path("table/seats/<int:number>/let-in-afresh/", admitting.let_in_afresh, name="let-in-afresh"),
    path("table/seats/<int:number>/help/", seats.help_back_in, name="help-back-in"),
    path("table/keys/", keys.change_keys, name="seat-keys"),
    path("table/seats/<int:number>/remove/", seats.remove, name="remove-seat"),
]

urlpatterns = [
    path("import/", archive.import_campaign, name="import-campaign"),
    path("solo/", solo.start, name="start-solo"),
    path("solo/shared/", solo.shared_game, name="shared-game"),
    path("lesson/", lesson.lesson, name="lesson"),
    path("kits/", calculators.index, name="calculators"),
    *(path(f"kits/{n}/", calculators.calculator, {"name": n}, name=f"{n}-calculator") for n in CALCULATORS),
    path("", campaigns.home, name="home"),
    path("app/", app.start, name="app"),
    path("app/asleep/", app.asleep, name="asleep"),
    path("app.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service-worker"),
    path("push/on/", devices.subscribe, name="push-on"),
    path("push/off/", devices.unsubscribe, name="push-off"),
    path("demo/", demo.add_demo, name="add-demo"),
    path("start/ruleset/", rules_files.start, name="start-from-ruleset"),
    path("restore-campaign/", housekeeping.restore, name="restore-campaign"),
    path("bring-a-table/", tribe_tables.bring_table, name="bring-table"),
    path("accounts/delete/", forgetting.delete_account, name="delete-account"),
    path("accounts/first/<slug:token>/move/", moving.move_in, name="move-in"),
    path("legal/", legal.notice, name="legal-notice"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/take-back/", admitting.take_back, name="take-seat-back"),
    path("campaigns/<campaign:ref>/", include(of_a_campaign)),
]

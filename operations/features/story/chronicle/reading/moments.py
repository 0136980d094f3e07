from operations.features.missions.happenings import MissionStep
from operations.features.missions.reading.highlights import highlights
from operations.reading.report import RoundReport


def mission_moments(sheet: RoundReport) -> list[str]:
    # Most rounds have no mission log, which the report can tell without a query.
    if not (sheet.latest(MissionStep) and sheet.sealed and any(o.is_mission for o in sheet.sealed.orders)):
        return []
    return highlights(sheet.scene.events(), sheet.number)

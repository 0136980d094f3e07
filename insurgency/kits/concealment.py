"""How well one target is concealed from one observer."""

from typing import Literal

from msgspec.structs import replace

from insurgency.rules import Refusal

from .steps import Small, Terse

Light = Literal["day", "dawn", "dusk", "night"]
Speed = Literal["stationary", "combat", "top"]

SMOKE_INCHES = 2
WEATHER_INCHES = 6
SMOKE_RANGE = 6
HIDDEN = {"stationary": 2, "combat": 1, "top": 0}


class Sky(Terse, frozen=True):
    light: Light = "day"
    fog: bool = False
    storm: bool = False


class Traits(Terse, frozen=True):
    stealth: Small = 0
    sensor_profile: Small = 0
    low_profile: bool = False
    designator: Small | None = None
    smoke: Small = 0
    smoke_used: Small = 0
    searchlight: bool = False


class Stance(Terse, frozen=True):
    speed: Speed = "stationary"
    token: bool = False
    hull_down: bool = False
    # The next four fields are reset when the round ends.
    clouds: Small = 0
    shining: bool = False
    lit: bool = False
    fired_mb: bool = False


class Sightline(Terse, frozen=True):
    terrain: int = 0
    distance: float = 0
    smoke: float = 0
    active_lock: bool = False
    # The target is in the arc and range of the observer's own shining searchlight.
    in_beam: bool = False


class Reckoning(Terse, frozen=True):
    terms: dict[str, int]
    total: int
    # A designator is compared with this total, which leaves out the observer's sensors.
    without_sensors: int
    cover: int

    def designated_by(self, designator: int | None) -> bool:
        return designator is not None and self.without_sensors <= designator


def reckon(sky: Sky, line: Sightline, traits: Traits, stance: Stance) -> Reckoning:
    floodlit = sky.light == "night" and (line.in_beam or stance.lit or stance.shining)
    light = "day" if floodlit else sky.light
    darkness = {"day": 0, "dawn": 1, "dusk": 1, "night": max(1, line.terrain)}[light]
    hidden, stretches = stance.token and stance.speed != "top", int(line.distance // WEATHER_INCHES)
    points: dict[str, int] = {
        "terrain": line.terrain,
        "floodlit" if floodlit else light: darkness,
        "token": hidden * HIDDEN[stance.speed],
        "smoke": int(line.smoke // SMOKE_INCHES),
        "low-profile": int(hidden and traits.low_profile),
        "fog": sky.fog * stretches,
        "storm": sky.storm * stretches,
    }
    points["stealth"] = traits.stealth if light != "day" or any(points.values()) else 0
    points["sensor-profile"] = sensors = -traits.sensor_profile * line.active_lock
    points["fired-mb"] = -stance.fired_mb * (sky.fog + sky.storm)
    total = sum(points.values())
    points["minimum"] = max(0, -total)
    terms = {code: value for code, value in points.items() if value or code in ("terrain", "floodlit")}
    cover = int(traits.low_profile and stance.hull_down)
    return Reckoning(terms, max(0, total), max(0, total - sensors), cover)


def hide(stance: Stance, touching_terrain: bool) -> Stance:
    if stance.speed == "top":
        raise Refusal("top-speed")
    if not touching_terrain:
        raise Refusal("no-terrain", field="touching")
    return replace(stance, token=True)


def move(stance: Stance, speed: Speed, left_terrain: bool, hull_down: bool) -> Stance:
    token = stance.token and speed != "top" and not left_terrain
    return replace(stance, speed=speed, token=token, hull_down=hull_down)


def lay_smoke(traits: Traits, stance: Stance, distance: float) -> tuple[Traits, Stance]:
    if traits.smoke_used >= traits.smoke:
        raise Refusal("no-smoke")
    if distance > SMOKE_RANGE:
        raise Refusal("smoke-too-far", field="distance", most=SMOKE_RANGE)
    return replace(traits, smoke_used=traits.smoke_used + 1), replace(
        stance, clouds=min(99, stance.clouds + 1)
    )


def shine(sky: Sky, traits: Traits, stance: Stance) -> Stance:
    if not traits.searchlight:
        raise Refusal("no-searchlight")
    if sky.light != "night":
        raise Refusal("not-night")
    return replace(stance, shining=True)


def end_round(stance: Stance) -> Stance:
    return Stance(stance.speed, stance.token, stance.hull_down)

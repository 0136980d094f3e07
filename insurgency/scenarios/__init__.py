"""The rulesets that come with the product, as the files that a GM can save and load."""

from pathlib import Path

SCENARIOS: dict[str, Path] = {
    name: Path(__file__).with_name(f"{name}.json") for name in ("gentle", "standard", "harsh")
}

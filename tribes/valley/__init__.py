"""The map of the valley, drawn as SVG."""

from .arrows import Arrow

__all__ = ["Arrow"]

"""The map of the valley, drawn as SVG."""

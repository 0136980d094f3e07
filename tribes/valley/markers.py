"""Each tribe's shape, under the name that Plotly gives the same symbol. All fit a box from -8 to 8."""

SHAPES = {
    "circle": "M0-7A7 7 0 0 1 0 7 7 7 0 0 1 0-7Z",
    "square": "M-6-6H6V6H-6Z",
    "diamond": "M0-8 8 0 0 8-8 0Z",
    "triangle-up": "M0-7 8 6.5H-8Z",
    "triangle-down": "M0 7 8-6.5H-8Z",
    "pentagon": "M0-7.5 7.6-2 4.7 7H-4.7L-7.6-2Z",
    "hexagon": "M0-8 7-4V4L0 8-7 4V-4Z",
    "star": "M0-8 2.3-2.7 8.1-2.1 3.7 1.7 5 7.4 0 4.4-5 7.4-3.7 1.7-8.1-2.1-2.3-2.7Z",
    "cross": "M-2.6-7.5H2.6V-2.6H7.5V2.6H2.6V7.5H-2.6V2.6H-7.5V-2.6H-2.6Z",
    "x": "M0-3.6 3.7-7.3 7.3-3.7 3.6 0 7.3 3.7 3.7 7.3 0 3.6-3.7 7.3-7.3 3.7-3.6 0-7.3-3.7-3.7-7.3Z",
}

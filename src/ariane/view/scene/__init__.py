"""The one model of a picture, and its back ends: SVG, TikZ, PDF and PNG."""

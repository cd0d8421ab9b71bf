"""A scene as SVG."""

import base64
from collections.abc import Iterable
from functools import lru_cache

from ariane.view.scene.model import Circle, Group, Image, Path, Scene, Shape, Text
from ariane.view.style import LIGHT, MONO, SANS, escaped

_FONTS = {"sans": SANS, "mono": MONO, "title": SANS}
_HALO = f'stroke="{LIGHT["card"]}" stroke-width="3" paint-order="stroke"'


def document(scene: Scene) -> str:
    return f"{opening(scene)}{markup(scene.shapes)}</svg>"


def opening(scene: Scene) -> str:
    """The start of the document, up to its first shape."""
    width, height, corner = scene.width, scene.height, f"{-scene.margin} {-scene.margin}"
    title = f' role="img"><title>{escaped(scene.title)}</title>' if scene.title else ">"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{corner} {width} {height}" font-family="{SANS}" text-anchor="middle" '
        f'stroke-linecap="round" stroke-linejoin="round"{title}'
        f'<path d="M{corner}h{width}v{height}h{-width}z" fill="{_colour(scene.background)}"/>'
    )


def markup(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    match shape:
        case Path():
            return _path(shape)
        case Text():
            return _text(shape)
        case Group():
            return _group(shape)
        case Circle(x, y, radius, fill, stroke):
            ring = f' stroke="{_colour(stroke)}"' if stroke else ""
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{_colour(fill)}"{ring}/>'
        case Image(svg, side):  # as an image, it can run no script and fetch nothing
            data = base64.b64encode(svg.encode(errors="replace")).decode()
            return (
                f'<image width="{side}" height="{side}" href="data:image/svg+xml;base64,{data}"/>'
            )


@lru_cache(4096)
def _path(path: Path) -> str:
    svg = f'<path d="{path.outline}" fill="{_colour(path.fill)}"'
    if path.stroke:
        svg += f' stroke="{_colour(path.stroke)}" stroke-width="{path.weight:g}"'
    if path.dashes:
        svg += f' stroke-dasharray="{path.dashes}"'
    if path.cap != "round":
        svg += f' stroke-linecap="{path.cap}"'
    return svg + (f' opacity="{path.opacity:g}"/>' if path.opacity < 1 else "/>")


def _text(text: Text) -> str:
    svg = f'<text x="{_number(text.x)}" y="{_number(text.y)}" font-size="{text.size:.3g}"'
    svg += f' fill="{_colour(text.colour)}"'
    if text.bold:
        svg += ' font-weight="700"'
    if text.anchor != "middle":
        svg += f' text-anchor="{text.anchor}"'
    if "  " in f" {text.text} ":
        svg += ' xml:space="preserve"'
    return f"{svg}>{escaped(text.text)}</text>"


def _group(group: Group) -> str:
    svg = f'<g class="{group.classes}"' if group.classes else "<g"
    if group.x or group.y or group.scale != 1:
        scale = f" scale({group.scale:.4f})" if group.scale != 1 else ""
        svg += f' transform="translate({_number(group.x)} {_number(group.y)}){scale}"'
    if group.font:
        svg += f' font-family="{_FONTS[group.font]}"'
    if group.halo:
        svg += f" {_HALO}"
    tooltip = f"<title>{escaped(group.tooltip)}</title>" if group.tooltip else ""
    return f"{svg}>{tooltip}{markup(group.shapes)}</g>" + "\n" * bool(group.classes)


def _colour(name: str) -> str:
    return LIGHT.get(name, name) or "none"


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")

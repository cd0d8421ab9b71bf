"""A scene as a TikZ picture, which needs no other package and shrinks to fit where it is put."""

from itertools import starmap

from ariane.base import InputError
from ariane.view import latex
from ariane.view.scene.flat import Lettering, Speller, Stroke, flattened
from ariane.view.scene.model import POINTS_PER_PIXEL, Group, Path, Scene, Shape, Text
from ariane.view.style import ADVANCE

MOST_MARKS = 8000
"""Lines and texts. Each takes up to 300 of the three million words that pdfTeX has free."""

_LONGEST_SIDE = 4000  # in points; TeX cannot reckon beyond 16,383
_FONTS = {"mono": r"\ttfamily", "sans": r"\sffamily"}
_MONO_GROWTH = 1.1  # TeX's typewriter letters are narrower than the room that they are given
_ANCHORS = {"start": ",anchor=base west", "middle": "", "end": ",anchor=base east"}
_CAPS = {"round": "", "butt": ",line cap=butt", "square": ",line cap=rect"}
_STEPS = {"M": "{}", "L": "-- {}", "C": ".. controls {} and {} .. {}", "Z": "-- cycle"}

# TeX has no chess font by default. These stand on the origin, and are about 22 high.
_PLINTH = "M-8 1h16v-2.5h-16z"
_CHESSMEN = (
    "M-6-3-9-13-1.2-14V-17H-4V-19.4H-1.2V-22H1.2V-19.4H4V-17H1.2V-14L9-13 6-3z",
    "M-7-3-11-17-5.5-10-5.5-20-2-11 0-22 2-11 5.5-20 5.5-10 11-17 7-3z",
    "M-6-3-4.5-13-7-15V-20H-4V-17.5H-1.5V-20H1.5V-17.5H4V-20H7V-15L4.5-13 6-3z",
    "M-5-3-3-7C-8-11-4-17 0-22C4-17 8-11 3-7L5-3z",
    "M-6-3 0-12-7-9.5-9.5-12-4-18-3-22 0-19C7-18 8-10 7-3z",
    "M-6-3-2-11C-6-14-3-18 0-18C3-18 6-14 2-11L6-3z",
)


class TooLarge(InputError):
    def __init__(self, marks: int) -> None:
        super().__init__(
            f"the picture has {marks:,} lines and texts, and TeX's memory holds {MOST_MARKS:,}; "
            "write .pdf and use \\includegraphics"
        )
        self.share = MOST_MARKS / marks


def render(scene: Scene, spell: Speller) -> bytes:
    scale = min(POINTS_PER_PIXEL, _LONGEST_SIDE / max(scene.width, scene.height))
    marks = list(flattened(_with_chessmen(scene), scale, spell))
    if len(marks) > MOST_MARKS:
        raise TooLarge(len(marks))
    picture = _Picture()
    for mark in marks:
        picture.add(mark)
    corner = _spot(scene.width * scale, scene.height * scale)
    lines = [
        r"\begin{tikzpicture}[x=1pt,y=-1pt,line cap=round,line join=round,",
        r"  every node/.style={anchor=base,inner sep=0pt,outer sep=0pt},",
        *(
            rf"  {name}/.style={{font=\normalfont\fontsize{{10}}{{12}}{family}}},"
            for name, family in _FONTS.items()
        ),
        r"  bold/.style={font=\normalfont\fontsize{10}{12}\sffamily\bfseries}]",
        *(
            rf"\definecolor{{{name}}}{{HTML}}{{{colour[1:].upper()}}}"
            for colour, name in picture.colours.items()
        ),
        rf"\fill[white,use as bounding box] (0,0) rectangle {corner};",
        *picture.commands,
        r"\end{tikzpicture}",
    ]
    head = "% Drawn by ariane. \\input this file after \\usepackage{tikz}.\n"
    return (head + latex.fitted("\n".join(lines))).encode()


class _Picture:
    def __init__(self) -> None:
        self.colours: dict[str, str] = {}
        self.commands: list[str] = []

    def add(self, mark: Stroke | Lettering) -> None:
        self.commands.append(self._path(mark) if isinstance(mark, Stroke) else self._node(*mark))

    def _colour(self, colour: str) -> str:
        return self.colours.setdefault(colour, f"ariane{len(self.colours)}")

    def _path(self, stroke: Stroke) -> str:
        style = stroke.style
        options = [f"fill={self._colour(style.fill)}"] if style.fill else []
        if style.stroke:
            width = f"line width={style.weight:.3f}pt{_CAPS[style.cap]}"
            options.append(f"draw={self._colour(style.stroke)},{width}")
        if stroke.dashes:
            dashes = (stroke.dashes * 2)[: len(stroke.dashes) * (1 + len(stroke.dashes) % 2)]
            pattern = (f"{('on', 'off')[at % 2]} {x:.3f}pt" for at, x in enumerate(dashes))
            options.append(f"dash pattern={' '.join(pattern)}")
        if style.opacity < 1:
            options.append(f"opacity={style.opacity}")
        steps = [
            _STEPS[command].format(*starmap(_spot, spots)) for command, spots in stroke.segments
        ]
        # TeX reads a line at a time, into a buffer of limited size.
        lines = (" ".join(steps[at : at + 12]) for at in range(0, len(steps), 12))
        return rf"\path[{','.join(options)}] " + "\n  ".join(lines) + ";"

    def _node(self, text: Text, font: str) -> str:
        scale = text.size / 10
        if font == "mono":
            width = sum(0.8 if latex.is_wide(letter) else 0.525 for letter in text.text)
            scale *= min(_MONO_GROWTH, (ADVANCE * len(text.text) + 0.4) / width)
        font = "bold" if text.bold and font == "sans" else font
        options = (
            f"{font},text={self._colour(text.colour)},scale={scale:.4f}{_ANCHORS[text.anchor]}"
        )
        return rf"\node[{options}] at {_spot(text.x, text.y)} {{{latex.latex(text.text)}}};"


def _spot(x: float, y: float) -> str:
    return f"({round(x, 2) + 0:g},{round(y, 2) + 0:g})"


def _with_chessmen(scene: Scene) -> Scene:
    return scene._replace(shapes=[_drawn(shape) for shape in scene.shapes])


def _drawn(shape: Shape) -> Shape:
    """The shape, with each text that is a lone chessman replaced by its outline."""
    if isinstance(shape, Group):
        return shape._replace(shapes=[_drawn(inner) for inner in shape.shapes])
    if not (isinstance(shape, Text) and len(shape.text) == 1 and "♔" <= shape.text <= "♟"):
        return shape
    is_black, kind = divmod(ord(shape.text) - ord("♔"), len(_CHESSMEN))
    outline = Path(_CHESSMEN[kind] + _PLINTH, shape.colour if is_black else "card", shape.colour, 1)
    return Group([outline], shape.x, shape.y, shape.size / 30)

"""Plots as SVG. Every picture is boxes, lines and dots on a pair of axes."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from worked_examples.kit.show.blocks import Axis, Box, Dot, Plot, printable
from worked_examples.kit.show.layout import CHARACTER, Area, Spot, arrange, nearest_first

WIDTH, HEIGHT = 360, 300
_INK = "currentColor"  # the text's colour, so that a picture follows a light or a dark theme
_SMALLEST_DOT = 14  # in square pixels: a row of almost no weight is still seen
# Okabe and Ito's palette, which stays distinct under colour blindness.
_COLOURS = ("#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8c8c8c")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "13 4", "4 4", "3 2")
# Corners, turn, and how far in the edge dips between corners. Group 0 is a circle.
_SHAPES = (
    (4, 0.5, 1),
    (3, 0, 1),
    (4, 0, 1),
    (3, 0.5, 1),
    (5, 0, 0.5),
    (4, 0.5, 0.4),
    (5, 0, 1),
    (4, 0, 0.4),
    (6, 0, 0.6),
)
_FRAME = 'xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="12"'


def _colour(group: int | None) -> str:
    return _INK if group is None else _COLOURS[group % len(_COLOURS)]


def _text(x: float, y: float, text: str, anchor: str = "middle", extra: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{_INK}"{extra}>{escape(printable(text))}</text>'


def _clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def _marker(x: float, y: float, group: int | None, area: float) -> str:
    """The group's shape, with just this area."""
    paint = f'class="dot" fill="{_colour(group)}"'
    shape = (group or 0) % (len(_SHAPES) + 1)
    if not shape:
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{math.sqrt(area / math.pi):.2f}" {paint}/>'
    corners, turn, dip = _SHAPES[shape - 1]
    radii = [1] * corners if dip == 1 else [1, dip] * corners
    step = math.tau / len(radii)
    size = math.sqrt(area / (len(radii) * dip * math.sin(step) / 2))
    angles = [index * step + turn * math.tau / corners for index in range(len(radii))]
    points = [
        (x + size * r * math.sin(a), y - size * r * math.cos(a)) for r, a in zip(radii, angles)
    ]
    return f'<polygon points="{_path(points)}" {paint}/>'


def _path(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _stroke(points: Sequence[tuple[float, float]], group: int | None) -> str:
    dash, width = "none", 1.3
    if group is not None:  # once the colours repeat, each comes with another dash
        dash, width = _DASHES[(group + group // len(_COLOURS)) % len(_DASHES)], 2
    paint = f'stroke="{_colour(group)}" stroke-width="{width}" stroke-dasharray="{dash}"'
    return f'<polyline points="{_path(points)}" fill="none" {paint}/>'


def _scale(axis: Axis, place: float, start: float, end: float) -> float:
    return start + (end - start) * ((place / 2 - axis.low / 2) / (axis.high / 2 - axis.low / 2))


def _ring(x: float, y: float, radius: float) -> str:
    place = f'cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"'
    return f'<circle class="ring" {place} fill="none" stroke="{_INK}" stroke-width="1.3"/>'


def _cross(x: float, y: float) -> str:
    path = f"M{x - 5:.1f} {y - 5:.1f}l10 10m0 -10l-10 10"
    return f'<path class="new" d="{path}" stroke="{_INK}" stroke-width="2.5"/>'


def _rectangle(name: str, area: Area, paint: str) -> str:
    size = f'width="{area.right - area.left:.2f}" height="{area.bottom - area.top:.2f}"'
    return f'<rect class="{name}" x="{area.left:.2f}" y="{area.top:.2f}" {size} {paint}/>'


def _shade(area: Area, group: int, is_solid: bool) -> str:
    how = '"0.7"' if is_solid else '"0.2" shape-rendering="crispEdges"'
    return _rectangle("box", area, f'fill="{_colour(group)}" fill-opacity={how}')


def _reach(dot: Dot) -> float:
    """The radius that the dot, with any ring, takes up."""
    pointiness = 0.9 if dot.group and dot.group > 1 else 0.72
    return pointiness * math.sqrt(max(dot.area, _SMALLEST_DOT)) + (3 if dot.circled else 0)


class Drawing:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.y_axis = plot, plot.y or Axis("", 0, 1, ())
        self.height, left = HEIGHT, 20.0
        if not plot.y:
            numbered = sum(1 for dot in plot.dots if dot.label)
            self.height = min(130 + 7 * numbered, HEIGHT)
        else:
            left = CHARACTER * max(len(text) for _, text in plot.y.ticks)
            left += 26 if plot.y.label else 0
            if plot.boxes and plot.boxes[0].solid:
                self.height = 64 + 24 * len(plot.boxes)
        self.frame = Area(left, 12, WIDTH - 20, self.height - 42)
        self.regions = [(self.area(box), box.group) for box in plot.boxes if not box.solid]
        self.dots = sorted(plot.dots, key=lambda dot: -dot.area)  # small ones stay on top
        self.numbered = [dot for dot in self.dots if dot.label]
        self.spots = [Spot(*self.at(d.x, d.y), _reach(d), d.label) for d in self.numbered]
        moves = nearest_first(1 if plot.y else 12)  # on a number line, height means nothing
        if not plot.groups:  # marks on a curve have to stay on it
            moves = moves[:1]
        self.placed = arrange(self.spots, self.frame, self.region_at, moves)

    def at(self, x: float, y: float) -> tuple[float, float]:
        left, top, right, bottom = self.frame
        return _scale(self.plot.x, x, left, right), _scale(self.y_axis, y, bottom, top)

    def area(self, box: Box) -> Area:
        return Area(*self.at(box.x0, box.y1), *self.at(box.x1, box.y0))

    def region_at(self, x: float, y: float) -> int | None:
        return next((group for area, group in self.regions if area.holds(x, y)), None)

    def is_moved(self, spot: Spot, place: Spot) -> bool:
        return place.x != spot.x or (bool(self.plot.y) and place.y != spot.y)

    def shapes(self) -> Iterator[str]:
        for box in self.plot.boxes:
            area = self.area(box)
            yield _shade(area, box.group, box.solid)
            if box.label and len(box.label) * CHARACTER < area.right - area.left:
                yield _text((area.left + area.right) / 2, area.bottom - 10, box.label)
        yield from self._axes()
        for dot in self.dots:
            if not dot.label:
                yield self._dot(dot, *self.at(dot.x, dot.y))
        for line in self.plot.lines:
            points = [self.at(*point) for point in line.points]
            yield (
                _stroke(points, line.group)
                if len(points) > 1
                else _marker(*points[0], line.group, 40)
            )
        for dot, spot, (place, label) in zip(self.numbered, self.spots, self.placed):
            if self.is_moved(spot, place):
                yield _leader(spot.x, spot.y, place.x, place.y)
            yield self._dot(dot, place.x, place.y)
            yield _text((label.left + label.right) / 2, label.bottom - 1, dot.label)

    def _dot(self, dot: Dot, x: float, y: float) -> str:
        if dot.is_new:
            return _cross(x, y)
        ring = _ring(x, y, _reach(dot)) if dot.circled else ""
        return _marker(x, y, dot.group, max(dot.area, _SMALLEST_DOT)) + ring

    def _axes(self) -> Iterator[str]:
        plot, (left, top, right, bottom) = self.plot, self.frame
        yield _rectangle("frame", self.frame, 'fill="none" stroke="#888"')
        longest = max(len(text) for _, text in plot.x.ticks) + 1
        every = math.ceil(longest * CHARACTER * len(plot.x.ticks) / (right - left))
        for tick, text in plot.x.ticks[::every]:
            x, half = self.at(tick, self.y_axis.low)[0], len(text) * CHARACTER / 2
            yield f'<path d="M{x:.1f} {bottom}v4" stroke="#888"/>'
            yield _text(min(max(x, half), WIDTH - half), bottom + 17, text)
        for tick, text in self.y_axis.ticks:
            y = self.at(plot.x.low, tick)[1]
            yield f'<path d="M{left:.1f} {y:.1f}h-4" stroke="#888"/>'
            yield _text(left - 6, y + 4, text, "end")
        name = _clip(plot.x.label, 36)
        middle = min((left + right) / 2, WIDTH - len(name) * CHARACTER / 2)
        yield _text(middle, self.height - 7, name)
        turned = ' transform="rotate(-90)"'
        yield _text(-(top + bottom) / 2, 13, _clip(self.y_axis.label, 32), extra=turned)

    def svg(self) -> str:
        named = f'role="img" aria-label="{escape(printable(self.plot.title))}"'
        paper = _rectangle("paper", Area(0, 0, WIDTH, self.height), 'fill="none"')
        shapes = paper + "".join(self.shapes())
        return f'<svg {_FRAME} viewBox="0 0 {WIDTH} {self.height}" {named}>{shapes}</svg>'

    def legend(self) -> list[tuple[str, str]]:
        """(A swatch to draw in 26 by 14 pixels, its meaning) for each kind of mark."""
        plot, keys = self.plot, []
        drawn = {dot.group for dot in plot.dots}
        shaded = {box.group: box.solid for box in plot.boxes}
        for group, name in enumerate(plot.groups):
            if group in drawn:
                keys.append((_marker(13, 7, group, 60), name))
        for group, name in enumerate(plot.groups):
            if group in shaded:
                meaning = f"towards {name}" if shaded[group] else f"predicts {name}"
                keys.append((_shade(Area(3, 1, 23, 13), group, shaded[group]), meaning))
        if any(dot.circled for dot in plot.dots):
            keys.append((_ring(13, 7, 6), "a mistake"))
        if any(dot.is_new for dot in plot.dots):
            keys.append((_cross(13, 7), "a new point"))
        if plot.plain_dot and None in drawn:
            keys.append((_marker(13, 7, None, 25), plot.plain_dot))
        if any(self.is_moved(spot, place) for spot, (place, _) in zip(self.spots, self.placed)):
            keys.append((_leader(3, 7, 24, 7), "moved aside from here, to be seen"))
        named = {line.label: line.group for line in plot.lines if line.label}
        return keys + [(_stroke([(0, 7), (26, 7)], group), name) for name, group in named.items()]


def _leader(x0: float, y0: float, x1: float, y1: float) -> str:
    """A thin line from where a dot belongs to where it is drawn."""
    line = f'<path d="M{x0:.1f} {y0:.1f}L{x1:.1f} {y1:.1f}" stroke="{_INK}" stroke-width="0.6"/>'
    return f'{line}<circle cx="{x0:.1f}" cy="{y0:.1f}" r="1.3" fill="{_INK}"/>'


def to_svg_file(plots: Sequence[Plot]) -> str:
    """Plots in rows of two, with their titles and one legend, as a picture that stands alone."""
    drawings, cell = [Drawing(plot) for plot in plots], HEIGHT + 28
    height = cell * math.ceil(len(plots) / 2) + 28
    parts = [f'<rect width="{2 * WIDTH}" height="{height}" fill="#fff"/>']
    for index, drawing in enumerate(drawings):
        title = _text(WIDTH / 2 + 10, 0, _clip(drawing.plot.title, 48), extra=' font-weight="bold"')
        shift = f"translate({index % 2 * WIDTH} {index // 2 * cell + 22})"
        parts.append(f'<g transform="{shift}">{title}{"".join(drawing.shapes())}</g>')
    x = 30.0
    for swatch, name in drawings[0].legend():
        shift = f"translate({x:.0f} {height - 22})"
        parts.append(f'<g transform="{shift}">{swatch}{_text(26, 11, name, "start")}</g>')
        x += 34 + CHARACTER * len(name)
    parts.append(_text(2 * WIDTH - 20, height - 11, "Area shows weight.", "end"))
    size = f'width="{2 * WIDTH}" viewBox="0 0 {2 * WIDTH} {height}"'
    return "\n".join([f'<svg {_FRAME} color="#222" {size}>', *parts, "</svg>\n"])

"""Plots as SVG. Every picture is boxes, lines and dots on a pair of axes."""

import base64
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from html import escape

from worked_examples.kit.show.blocks import Axis, Box, Dot, Plot, printable
from worked_examples.kit.show.room import Area, Room, Spot

WIDTH, HEIGHT = 360, 300
CHARACTER = 7.2  # the widest that a typical character gets, in pixels
_INK = "currentColor"  # the text's colour, so that a picture follows a light or a dark theme
_OUTLINE = 'stroke="#fff" stroke-width="0.8"'  # a page gives it the paper's colour
_LANE = 48  # the height of a class's lane on a number line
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
FRAME = 'xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="12"'


def _colour(group: int | None) -> str:
    return _INK if group is None else _COLOURS[group % len(_COLOURS)]


def svg_text(x: float, y: float, text: str, anchor: str = "middle", extra: str = "") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{_INK}"{extra}>{escape(printable(text))}</text>'


def _marker(x: float, y: float, group: int | None, area: float) -> str:
    """The group's shape, with just this area."""
    paint = f'class="dot" fill="{_colour(group)}" {_OUTLINE}'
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
    veil = 'fill="#fff" fill-opacity="0.6"'  # so that it is not taken for a mark under it
    return f'<circle class="ring" {place} {veil} stroke="{_INK}" stroke-width="1.3"/>'


def _cross(x: float, y: float) -> str:
    path = f"M{x - 5:.1f} {y - 5:.1f}l10 10m0 -10l-10 10"
    return f'<path class="new" d="{path}" stroke="{_INK}" stroke-width="2.5"/>'


def _rectangle(name: str, area: Area, paint: str) -> str:
    size = f'width="{area.right - area.left:.2f}" height="{area.bottom - area.top:.2f}"'
    return f'<rect class="{name}" x="{area.left:.2f}" y="{area.top:.2f}" {size} {paint}/>'


def _shade(area: Area, group: int, is_solid: bool) -> str:
    how = '"0.7"' if is_solid else '"0.2" shape-rendering="crispEdges"'
    return _rectangle("box", area, f'fill="{_colour(group)}" fill-opacity={how}')


def _reach(dots: Sequence[Dot]) -> float:
    """The radius that these dots' mark takes up, without a ring."""
    pointiness = 0.9 if (dots[0].group or 0) > 1 else 0.72 if len(dots) == 1 else 0.57
    return pointiness * math.sqrt(max(sum(dot.area for dot in dots), _SMALLEST_DOT))


def _is_circled(dots: Sequence[Dot]) -> bool:
    return any(dot.circled for dot in dots)


def _mark(x: float, y: float, dots: Sequence[Dot]) -> str:
    """One class has its own shape. Several at one place share a pie, with wrong slices outlined."""
    if len(dots) == 1:
        [dot] = dots
        ring = _ring(x, y, _reach(dots) + 3) if dot.circled else ""
        shape = _marker(x, y, dot.group, max(dot.area, _SMALLEST_DOT))
        return _cross(x, y) if dot.is_new else ring + shape
    slices, start, radius = "", 0.0, _reach(dots)
    for dot in dots:
        turn = math.tau * dot.area / sum(each.area for each in dots)
        angles = [start + turn * step / 16 for step in range(17)]
        rim = [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]
        paint = f'fill="{_colour(dot.group)}" {_OUTLINE}'
        slices += f'<polygon class="slice" points="{_path([(x, y), *rim])}" {paint}/>'
        if dot.circled:
            rim = [(x + (radius + 3) * math.sin(a), y - (radius + 3) * math.cos(a)) for a in angles]
            slices += _stroke(rim, None)
        start += turn
    return slices


def _label(place: Area, dots: Sequence[Dot], texts: Sequence[str]) -> str:
    markup = ""
    for line, (dot, text) in enumerate(zip(dots, texts)):
        tint = f' style="fill:{_colour(dot.group)}"' if len(dots) > 1 else ""
        y = place.top + 12 * line + 10
        markup += svg_text(place.left, y, text, "start", f' class="label"{tint}')
    return markup


class Drawing:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.y_axis = plot, plot.y or Axis("", 0, 1, ())
        self.height, left, dots = HEIGHT, 20.0, plot.dots
        if not plot.y:
            dots = self._in_lanes()
        if plot.y and plot.has_bars:
            self.height = round(54 - 15 * plot.y.low)
        elif self.y_axis.ticks:
            left = CHARACTER * max(len(text) for _, text in self.y_axis.ticks) + 26
        self.frame = Area(left, 12, WIDTH - 20, self.height - 42)
        places: dict[object, list[Dot]] = {}
        for at, dot in enumerate(dots):
            places.setdefault(at if dot.group is None else (dot.x, dot.y), []).append(dot)
        # A new point is drawn on top, then mistakes, and small marks on top of large ones.
        self.marks = sorted(
            places.values(), key=lambda own: (own[0].is_new, _is_circled(own), -_reach(own))
        )

    def _in_lanes(self) -> list[Dot]:
        """On a number line, each class has a lane, and so has a new point."""
        lanes = sorted({dot.group for dot in self.plot.dots}, key=lambda k: -1 if k is None else k)
        heights = {group: (at + 0.5) / len(lanes) for at, group in enumerate(lanes)}
        names = {k: "new" if k is None else self.plot.groups[k] for k in lanes}
        ticks = [
            (heights[k], name if len(name) < 13 else f"{name[:10]}...") for k, name in names.items()
        ]
        self.y_axis, self.height = Axis("", 0, 1, ticks), 54 + _LANE * max(len(lanes), 2)
        return [dot._replace(y=heights[dot.group]) for dot in self.plot.dots]

    def at(self, x: float, y: float) -> tuple[float, float]:
        left, top, right, bottom = self.frame
        return _scale(self.plot.x, x, left, right), _scale(self.y_axis, y, bottom, top)

    def area(self, box: Box) -> Area:
        return Area(*self.at(box.x0, box.y1), *self.at(box.x1, box.y0))

    def shapes(self) -> Iterator[str]:
        for box in self.plot.boxes:
            area = self.area(box)
            yield _shade(area, box.group, box.solid)
            if box.label and len(box.label) * CHARACTER < area.right - area.left:
                yield svg_text((area.left + area.right) / 2, area.bottom - 10, box.label)
        yield from self._axes()
        yield from self._lines(are_curves=False)
        for dots in self.marks:
            yield _mark(*self.at(dots[0].x, dots[0].y), dots) if dots[0].area else ""
        yield from self._lines(are_curves=True)
        yield from filter(None, self.labels)

    def _lines(self, are_curves: bool) -> Iterator[str]:
        for line in self.plot.lines:
            if are_curves == (line.group is None):
                continue
            points = [self.at(*point) for point in line.points]
            yield _stroke(points, line.group) if points[1:] else _marker(*points[0], line.group, 40)

    @cached_property
    def labels(self) -> list[str]:
        """An empty one for each that has no free place. The mistakes' are placed first."""
        marks = self.marks[::-1]
        spots = [
            Spot(*self.at(own[0].x, own[0].y), _reach(own) + (4 if _is_circled(own) else 1))
            for own in marks
        ]
        lines = [[self.at(*point) for point in line.points] for line in self.plot.lines]
        room, found = Room(self.frame, spots, lines), []
        for dots, spot in zip(marks, spots):
            if not dots[0].label:
                continue
            texts = [dot.label for dot in dots]
            if len(dots) > 1:  # a class is told by its colour, and by its name if that is short
                names = [self.plot.groups[dot.group or 0] for dot in dots]
                texts = [f"{t} ({name})" if len(name) < 9 else t for t, name in zip(texts, names)]
            place = room.take(spot, CHARACTER * max(map(len, texts)), 12 * len(dots))
            found.append(_label(place, dots, texts) if place else "")
        return found

    @property
    def note(self) -> str:
        """For the caption."""
        count = self.labels.count("")
        marks = "one mark has" if count == 1 else f"{count} marks have"
        return f" ({marks} no room for a number)" if count else ""

    def thumbnail(self) -> str:
        """The regions alone."""
        left, top, right, bottom = self.frame
        shades = [_shade(self.area(box), box.group, is_solid=True) for box in self.plot.boxes]
        view = f'viewBox="{left} {top} {right - left} {bottom - top}" aria-hidden="true"'
        return f"<svg {view}>{''.join(shades)}</svg>"

    def _axes(self) -> Iterator[str]:
        plot, (left, top, right, bottom) = self.plot, self.frame
        yield _rectangle("frame", self.frame, 'fill="none" stroke="#888"')
        longest = max(len(text) for _, text in plot.x.ticks) + 1
        every = math.ceil(longest * CHARACTER * len(plot.x.ticks) / (right - left))
        for tick, text in plot.x.ticks[::every]:
            x, half = self.at(tick, self.y_axis.low)[0], len(text) * CHARACTER / 2
            yield f'<path d="M{x:.1f} {bottom}v4" stroke="#888"/>'
            yield svg_text(min(max(x, half), WIDTH - half), bottom + 17, text)
        for tick, text in self.y_axis.ticks:
            y = self.at(plot.x.low, tick)[1]
            if plot.has_bars:
                yield svg_text(left + 4, y + 4, text, "start")
                continue
            yield f'<path d="M{left:.1f} {y:.1f}h-4" stroke="#888"/>'
            yield svg_text(left - 6, y + 4, text, "end")
        name, upright = self.axis_names()
        middle = min((left + right) / 2, WIDTH - len(name) * CHARACTER / 2)
        yield svg_text(middle, self.height - 7, name)
        turned = ' transform="rotate(-90)"'
        yield svg_text(-(top + bottom) / 2, 13, upright, extra=turned)

    def axis_names(self) -> tuple[str, str]:
        """A name that is too long for its axis stands in the legend instead."""
        across, up = self.plot.x.label, self.y_axis.label
        return (
            across if len(across) <= 42 else "horizontal axis",
            up if len(up) <= 32 else "vertical axis",
        )

    def svg(self) -> str:
        named = f'role="img" aria-label="{escape(printable(self.plot.title))}"'
        paper = _rectangle("paper", Area(0, 0, WIDTH, self.height), 'fill="none"')
        shapes = paper + "".join(self.shapes())
        return f'<svg {FRAME} viewBox="0 0 {WIDTH} {self.height}" {named}>{shapes}</svg>'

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
        if any(len(dots) > 1 for dots in self.marks):
            keys.append(
                (_mark(13, 7, [Dot(0, 0, 0), Dot(0, 0, 1)]), "several classes at one place")
            )
        for short, own in zip(self.axis_names(), (plot.x, self.y_axis)):
            keys += [("", f"{short}: {own.label}")] if short != own.label else []
        named = {line.label: line.group for line in plot.lines if line.label}
        return keys + [(_stroke([(0, 7), (26, 7)], group), name) for name, group in named.items()]


def as_image(inside: str, width: int, height: int, title: str = "") -> str:
    """For a notebook, which strips inline SVG from a file that someone else saved."""
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    picture = f'<svg {FRAME} color="#222" style="background:#fff" {size}>{inside}</svg>'
    source = base64.b64encode(picture.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{escape(printable(title))}">'

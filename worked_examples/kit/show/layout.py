"""Room for every numbered dot: one that would cover another, or its number, is moved aside."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

CHARACTER = 7.2  # the widest that a typical character gets, in pixels
_GAP = 4  # kept between one row's marks and another's, so that it is plain which belong together


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def is_near(self, other: "Area") -> bool:
        apart_x = max(self.left - other.right, other.left - self.right)
        return apart_x < _GAP and max(self.top - other.bottom, other.top - self.bottom) < _GAP


class Spot(NamedTuple):
    x: float
    y: float
    reach: float  # the radius of the dot, with its ring
    label: str


def _around(x: float, y: float, half_width: float, half_height: float) -> Area:
    return Area(x - half_width, y - half_height, x + half_width, y + half_height)


def _label_areas(spot: Spot) -> Iterator[Area]:
    """Above, to the right, to the left and below."""
    half = len(spot.label) * CHARACTER / 2
    up, across = spot.reach + 6, spot.reach + half + 1
    for dx, dy in (0, -up), (across, 0), (-across, 0), (0, up):
        yield _around(spot.x + dx, spot.y + dy, half, 5)


@cache
def nearest_first(sideways_cost: float) -> list[tuple[int, int]]:
    moves = [(dx, dy) for dx in range(-144, 145, 8) for dy in range(-144, 145, 8)]
    return sorted(moves, key=lambda move: math.hypot(move[0] * sideways_cost, move[1]))


def arrange(
    spots: Sequence[Spot],
    frame: Area,
    region_at: Callable[[float, float], object],
    moves: Sequence[tuple[int, int]],
) -> list[tuple[Spot, Area]]:
    """Each spot's place, and its label's. A moved dot stays in its region if there is room."""
    outer = Area(frame.left - 4, frame.top - 10, frame.right + 18, frame.bottom + 2)
    taken: list[Area] = []
    placed = []

    def is_free(area: Area) -> bool:
        return not any(map(area.is_near, reversed(taken)))

    def drawbacks(home: object, waiting: Sequence[Area], label: Area) -> tuple[int, int]:
        """How many later dots the label would push aside, and whether a line runs through it."""
        corners = label[:2], label[2:]
        astray = [not frame.holds(x, y) or region_at(x, y) != home for x, y in corners]
        return sum(map(label.is_near, waiting)), any(astray)

    def places(spot: Spot, waiting: Sequence[Area]) -> Iterator[tuple[Spot, Area]]:
        home = region_at(spot.x, spot.y)
        for must_stay in True, False:
            for dx, dy in moves:
                moved = spot._replace(x=spot.x + dx, y=spot.y + dy)
                if not frame.holds(moved.x, moved.y):
                    continue
                if not is_free(_around(moved.x, moved.y, spot.reach, spot.reach)):
                    continue
                if must_stay and region_at(moved.x, moved.y) != home:
                    continue
                labels = [
                    area
                    for area in _label_areas(moved)
                    if outer.holds(*area[:2]) and outer.holds(*area[2:]) and is_free(area)
                ]
                if labels:
                    yield moved, min(labels, key=partial(drawbacks, home, waiting))
        yield spot, next(_label_areas(spot))

    homes = [_around(spot.x, spot.y, spot.reach, spot.reach) for spot in spots]
    for at, spot in enumerate(spots):
        moved, label = next(places(spot, homes[at + 1 :]))
        taken += [_around(moved.x, moved.y, moved.reach, moved.reach), label]
        placed.append((moved, label))
    return placed

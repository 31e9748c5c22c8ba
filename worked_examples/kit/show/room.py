"""Finding a free place for a label, among a picture's marks and lines. All is in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

GAP = 4  # between two labels side by side, so that 12 and 7 do not read as 127


class Spot(NamedTuple):
    x: float
    y: float
    radius: float


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Area") -> bool:
        is_across = self.left < other.right and other.left < self.right
        return is_across and self.top < other.bottom and other.top < self.bottom

    def distance(self, spot: Spot) -> float:
        """To the spot's edge."""
        across = max(self.left - spot.x, 0, spot.x - self.right)
        return math.hypot(across, max(self.top - spot.y, 0, spot.y - self.bottom)) - spot.radius


class Room:
    def __init__(
        self, frame: Area, spots: Sequence[Spot], lines: Sequence[Sequence[tuple[float, float]]]
    ) -> None:
        self.frame, self.spots = frame, spots
        self.taken = [
            Area(min(x0, x1) - 1, min(y0, y1) - 1, max(x0, x1) + 1, max(y0, y1) + 1)
            for line in lines
            for (x0, y0), (x1, y1) in pairwise(line)
        ]

    def take(self, spot: Spot, width: float, height: float) -> Area | None:
        """A place beside the spot that covers nothing, and is nearer to it than to any other."""
        x, y, radius = spot
        far = radius + max(width, height) + 2 * GAP
        around = Area(x - far, y - far, x + far, y + far)
        taken = [area for area in self.taken if area.meets(around)]
        others = [own for own in self.spots if own is not spot and around.distance(own) <= 0]
        for dx, dy in (0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1):
            reach = (radius + 1) / math.hypot(dx, dy)
            left = x + dx * reach + (dx - 1) * width / 2
            top = y + dy * reach + (dy - 1) * height / 2
            place = Area(left, top, left + width, top + height)
            is_inside = self.frame.left <= left and place.right <= self.frame.right
            is_inside = is_inside and self.frame.top <= top and place.bottom <= self.frame.bottom
            is_free = is_inside and not any(map(place.meets, taken))
            middle = Area(*[left + width / 2, top + height / 2] * 2)
            is_free = is_free and all(place.distance(other) > 0.5 for other in others)
            if is_free and all(middle.distance(other) > middle.distance(spot) for other in others):
                self.taken.append(place._replace(left=left - GAP, right=place.right + GAP))
                return place
        return None

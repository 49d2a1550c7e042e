"""The words in a picture, with the picture turned upright."""

import io
import math
import warnings
from functools import cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps
from rapidocr import RapidOCR

from cluegrid.errors import InputError, LimitError
from cluegrid.language.messages import complaint
from cluegrid.model.deadline import check_deadline
from cluegrid.scans.kinds import MOST_PIXELS
from cluegrid.scans.pieces import Piece

_WORKING_PIXELS, _LONGEST_SIDE = 4_000_000, 8_000  # more is slower, and reads no better
_DETECTED_SIDE = 736
_CLEAR = 0.9


class Found(NamedTuple):
    pieces: list[Piece]
    picture: Image.Image
    is_exact: bool = False  # taken from a PDF's own text, on a page with no picture that may hold more


class _Line(NamedTuple):
    corners: Any  # in turn, from any one
    text: str
    confidence: float

    @property
    def sides(self) -> list[Any]:
        """The one that runs across the picture, then the one that runs down it."""
        sides = np.diff(self.corners[:3], axis=0)
        return sorted(sides, key=lambda side: math.atan2(abs(side[1]), abs(side[0])))

    @property
    def size(self) -> tuple[float, float]:
        return math.hypot(*self.sides[0]), math.hypot(*self.sides[1])

    @property
    def tilt(self) -> float:
        return math.atan(self.sides[0][1] / self.sides[0][0])

    @property
    def is_level(self) -> bool:
        return self.size[0] > 2 * self.size[1]


def opened(data: bytes) -> Image.Image:
    too_large = LimitError(f"the picture is past the limit of {MOST_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, which is checked here, and of odd tags
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(picture)
            upright = upright.point(lambda level: level / 256) if upright.mode == "I;16" else upright
            layer = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(complaint("picture_damaged")) from None
    return Image.alpha_composite(Image.new("RGBA", layer.size, "white"), layer).convert("RGB")


def scale_for(width: float, height: float) -> float:
    return min(math.sqrt(_WORKING_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))


def found_in(picture: Image.Image, deadline: float) -> Found:
    scale = min(1.0, scale_for(*picture.size))
    picture = picture.resize((math.ceil(picture.width * scale), math.ceil(picture.height * scale)))
    lines = _lines(picture, deadline)
    if lines and _legibility(lines) < 0.6:
        level = sum(max(each.size) * (1 if each.is_level else -1) for each in lines)
        for angle in (180,) if level > 0 else (90, 270):
            other = _lines(turned := picture.rotate(angle, expand=True), deadline)
            if _legibility(other) > max(0.3, _legibility(lines)):
                return _straightened(other, turned)
    return _straightened(lines, picture)


@cache
def _recogniser() -> Any:
    # No line is dropped for low confidence, since that would lose a clue in silence.
    options = {"log_level": "critical", "text_score": 0.0, "use_cls": False, "max_side_len": _LONGEST_SIDE}
    return RapidOCR(params={f"Global.{name}": value for name, value in options.items()})


def _lines(picture: Image.Image, deadline: float) -> list[_Line]:
    check_deadline(deadline)
    # The detector enlarges the shorter side to a set length, which would make a thin strip huge.
    side = min(_DETECTED_SIDE, max(64, max(picture.size) // 6))
    padded = Image.new("RGB", (max(picture.width, side), max(picture.height, side)), picture.getpixel((0, 0)))
    padded.paste(picture)
    found = _recogniser()(padded)
    texts = getattr(found, "txts", None) or ()
    return [_Line(found.boxes[at], text.strip(), float(found.scores[at])) for at, text in enumerate(texts)]


def _legibility(lines: list[_Line]) -> float:
    clear = sum(max(each.size) for each in lines if each.is_level and each.confidence > _CLEAR)
    return clear / max(1.0, sum(max(each.size) for each in lines))


def _straightened(lines: list[_Line], picture: Image.Image) -> Found:
    longest = sorted((each for each in lines if each.is_level), key=lambda each: -each.size[0])[:15]
    tilt = median(each.tilt for each in longest) if longest else 0.0
    level = picture.rotate(math.degrees(tilt), Image.Resampling.BILINEAR, expand=True, fillcolor="white")
    turn = np.array([[math.cos(tilt), -math.sin(tilt)], [math.sin(tilt), math.cos(tilt)]])
    pieces = []
    for line in lines:
        x, y = (line.corners.mean(0) - np.array(picture.size) / 2) @ turn + np.array(level.size) / 2
        across, down = line.size[0] / 2, line.size[1] / 2
        pieces.append(Piece(line.text, x - across, y - down, x + across, y + down, line.confidence))
    return Found(pieces, level)

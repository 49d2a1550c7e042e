"""The genetic method's fitness by generation, as an SVG picture."""

from collections.abc import Sequence

from cluegrid.language.messages import say

_WIDTH, _HEIGHT, _LEFT, _TOP, _RIGHT, _BOTTOM = 720, 380, 56, 40, 24, 52
_MOST_POINTS = 1_500


def fitness_svg(history: Sequence[tuple[int, float]], clues: int, language: str) -> str:
    last, top = max(len(history), 2), max(clues, 1)

    def x(generation: float) -> str:
        return f"{_LEFT + (_WIDTH - _LEFT - _RIGHT) * (generation - 1) / (last - 1):.1f}"

    def y(fitness: float) -> str:
        return f"{_HEIGHT - _BOTTOM - (_HEIGHT - _BOTTOM - _TOP) * fitness / top:.1f}"

    def text(left: object, down: object, words: object, anchor: str = "middle") -> str:
        return f'<text x="{left}" y="{down}" dy="4" text-anchor="{anchor}">{words}</text>'

    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>']
    for fitness in _ticks(0, top):
        parts.append(f'<path d="M{x(1)} {y(fitness)}H{x(last)}" stroke="#e4e4e4"/>')
        parts.append(text(_LEFT - 8, y(fitness), fitness, "end"))
    parts += [text(x(generation), _HEIGHT - _BOTTOM + 16, generation) for generation in _ticks(1, last)]
    parts.append(text(_WIDTH / 2, _HEIGHT - 14, say(language, "chart_generation")))
    parts.append(text(12, 16, say(language, "chart_fitness", clues=clues), "start"))
    shown = sorted({*range(0, len(history), 1 + len(history) // _MOST_POINTS), len(history) - 1})
    lines = [("best", 'stroke="#1f5fa8"'), ("mean", 'stroke="#c2651a" stroke-dasharray="5 3"')]
    for series, (name, pen) in enumerate(lines):
        points = " ".join(f"{x(at + 1)},{y(history[at][series])}" for at in shown)
        parts.append(f'<polyline points="{points}" fill="none" stroke-width="2" {pen}/>')
        key = _WIDTH - 200 + 95 * series
        parts.append(f'<path d="M{key} 16h24" stroke-width="2" {pen}/>')
        parts.append(text(key + 30, 16, say(language, f"chart_{name}"), "start"))
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}"'
    return "\n".join([f'{opening} font-family="sans-serif" font-size="13">', *parts, "</svg>\n"])


def _ticks(low: int, high: int) -> list[int]:
    step = next(size * 10**power for power in range(12) for size in (1, 2, 5) if size * 10**power * 8 >= high)
    return [tick for tick in range(0, high + 1, step) if tick >= low]

"""Sheets, puzzles and solutions as HTML."""

from html import escape
from pathlib import Path
from typing import Literal

from cluegrid.generating.worksheet import Worksheet
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.solution import Solution
from cluegrid.rendering.choices import Paper
from cluegrid.rendering.numbered import headed_rows
from cluegrid.rendering.pages import Cover, Page, page_of
from cluegrid.rendering.staircase import CELL

CLOSING = "</body></html>\n"
_PENCIL_CELL, _SHARED_HEIGHT = 5, 112  # mm: the least cell, and the room for a grid on the page of its clues
_SMALL = 12  # cells of the answer table, up to which two puzzles go on a page


def sheet_style(paper: Paper | Literal["auto"]) -> str:
    rules = Path(__file__).with_name("sheet.css").read_text(encoding="utf-8")
    return f"@page {{ size: {paper}; margin: 14mm; }}\n{rules}"


def opening(paper: Paper, cover: Cover | None = None) -> str:
    title, body = (escape(cover.title), _cover(cover)) if cover else ("cluegrid", "<body>")
    return (
        f'<!doctype html>\n<html><head><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{sheet_style(paper)}</style></head>{body}\n"
    )


def _cover(cover: Cover) -> str:
    how = "".join(f"<li>{escape(line)}</li>" for line in cover.how)
    head = f'<h1>{escape(cover.title)}</h1><p class="name">{cover.name}</p>'
    rest = f"<h2>{cover.how_title}</h2><ol>{how}</ol>{cover.example[0]}"
    return f'<body class="booklet"><section class="cover" lang="{cover.language}">{head}{rest}</section>'


def front(page: Page) -> str:
    header = f"<header><h1>{escape(page.title)}</h1><small>{escape(page.caption)}</small></header>"
    kind = "puzzle small" if len(page.blank) * len(page.blank[0]) <= _SMALL + len(page.blank[0]) else "puzzle"
    body = header + _puzzle(page, _table(page.blank))
    return f'<section class="{kind}" lang="{escape(page.language)}">{body}</section>\n'


def back(page: Page) -> str:
    header = f"<header><h2>{escape(page.key_title)}</h2><small>{escape(page.caption)}</small></header>"
    steps = "".join(
        '<div class="step">' * (depth + 1) + escape(line) + "</div>" * (depth + 1)
        for line, depth in page.steps
    )
    body = _table(page.key) + _paragraphs(page.answers, "question") + steps
    return f'<section class="key" lang="{escape(page.language)}">{header}{body}</section>\n'


def puzzle_html(puzzle: Puzzle) -> str:
    """For a notebook."""
    return f"<div>{_puzzle(page_of(Worksheet('', '', puzzle, None, None), 1))}</div>"


def solution_html(solution: Solution) -> str:
    """For a notebook."""
    return _table(headed_rows(grid_of(solution), solution._table, "#"))


def _puzzle(page: Page, table: str = "") -> str:
    clues = "".join(
        f"<p><b>{escape(name) and escape(name) + '. '}</b>{escape(text)}</p>" for name, text in page.clues
    )
    told = f'{_paragraphs(page.story, "story")}<div class="clues">{clues}</div>'
    fit = "shared" if page.grid[2] / CELL * _PENCIL_CELL <= _SHARED_HEIGHT else "alone"
    return (
        told
        + _paragraphs(page.questions, "question")
        + f'<div class="working {fit}">{page.grid[0]}{table}</div>'
    )


def _paragraphs(lines: list[str], kind: str) -> str:
    return "".join(f'<p class="{kind}">{escape(line)}</p>' for line in lines)


def _table(rows: list[list[str]]) -> str:
    lines = (
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for at, row in enumerate(rows)
        for tag in ["td" if at else "th"]
    )
    return f"<table>{''.join(lines)}</table>" if rows else ""

"""Sets a found puzzle out as text, and as a `Puzzle` that knows which sentence each clue is."""

from typing import NamedTuple

from cluegrid.generating.game_phrasing import GamePhrasing
from cluegrid.generating.grids import Found
from cluegrid.generating.phrasing import Phrasing
from cluegrid.generating.recipe import Recipe
from cluegrid.language.messages import data_file, say
from cluegrid.model.clues import Clue, Count
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.source import Sentence, Source
from cluegrid.notation.printer import show_clue

LETTERS = "ABCD"


class Told(NamedTuple):
    """A sentence. If it is only `said`, its clue counts through a rule about truth."""

    text: str
    clue: Clue | None = None
    said: bool = False


class Draft(NamedTuple):
    """`head` and `tail` are lines of sentences; an empty one is a blank line."""

    head: list[list[Told]]
    items: list[Told]
    tail: list[list[Told]]
    question: str
    options: list[str]


def grid_draft(found: Found, recipe: Recipe, phrasing: Phrasing) -> Draft:
    names_a_seat = any(each.wording == "seat_at" for each in found.drawn)
    story = phrasing.story("numbered_table" if names_a_seat else recipe.style)
    items, herrings, rule = (
        [Told(phrasing.clue(each), each.clue) for each in found.drawn],
        phrasing.herrings(recipe.herrings),
        [],
    )
    if recipe.style == "half-right":  # a numbered herring would fall under the rule
        story, rule = story + herrings, [[Told(phrasing.words["styles"]["half_right_rule"])]]
    else:
        for herring in herrings:
            items.insert(phrasing.chance.below(len(items) + 1), Told(herring))
    head = [[*map(Told, story)], [], *([Told(line)] for line in phrasing.lists()), [], *rule]
    return Draft(head, items, [], phrasing.question(found.asked), [*map(phrasing.clue, found.options)])


def game_draft(found: Found, recipe: Recipe, phrasing: GamePhrasing) -> Draft:
    names, first, last = found.grid.categories[0].named, found.clues[0], found.clues[-1]
    has_rule, tail = recipe.style != "knights", []
    story = [Told(text, first if has_rule and is_rule else None) for text, is_rule in phrasing.story(first)]
    if recipe.style == "knights":
        items = [
            Told(phrasing.speech(name, said), clue)
            for name, said, clue in zip(names, found.drawn, found.clues, strict=True)
        ]
    elif recipe.style == "whodunit":
        assert isinstance(last, Count)
        items = [
            Told(phrasing.speech(name, said), said.clue, True)
            for name, said in zip(names, found.drawn, strict=True)
        ]
        tail = [[Told(phrasing.truth_rule(last.low), last)]]
    else:
        items = [Told(phrasing.sentence(each), each.clue) for each in found.drawn]
    return Draft([story, []], items, tail, phrasing.question(), [*map(phrasing.option, found.options)])


def set_out(draft: Draft, found: Found, language: str) -> tuple[str, Puzzle]:
    words, grid = data_file(language, "clues"), found.grid
    lines: list[str] = []
    sentences: list[Sentence] = []
    clues: dict[str, Clue] = {}

    def take(name: str, told: Told) -> None:
        if told.clue is None:
            sentences.append(Sentence(name, len(lines), told.text, "ignored"))
            return
        note = say(language, "under_a_rule") if told.said else None
        sentences.append(Sentence(name, len(lines), told.text, "read", show_clue(told.clue, grid), note))
        if not told.said:
            clues[name] = told.clue

    def take_story(story: list[list[Told]], numbered: int) -> None:
        for line in story:
            lines.append(words["space"].join([each.text for each in line]))
            for told in line:
                take(f"s{len(sentences) - numbered + 1}", told)

    take_story(draft.head, 0)
    for number, item in enumerate(draft.items, 1):
        lines.append(words["item"].format(number=number, text=item.text))
        take(str(number), item)
    take_story(draft.tail, len(draft.items))
    if draft.options:
        options = {letter: each.clue for letter, each in zip(LETTERS, found.options, strict=False)}
        question = Question(words["choice"], mode="must", options=options)
    else:
        question = Question(draft.question, found.asked, grid.categories[0].name)
    lines += [
        "",
        question.text,
        *(f"({letter}) {text}" for letter, text in zip(LETTERS, draft.options, strict=False)),
        "",
    ]
    source = Source(language, tuple(sentences))
    return "\n".join(lines), Puzzle(
        grid.declared, clues, arrangement=grid.arrangement, questions=[question], source=source
    )

"""Runs the reader's stages in order."""

import os
import re
from importlib.resources import files
from typing import Literal

from cluegrid.errors import InputError, LimitError, unknown_name
from cluegrid.files import checked_text, decode
from cluegrid.language.lexicon import Lexicon, detect_language, lexicon
from cluegrid.language.messages import languages, say
from cluegrid.model.category import POSITION
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import deadline_after
from cluegrid.model.grid import Arrangement, Grid
from cluegrid.model.limits import MAX_CLUES, MAX_ENTITIES, check_limit, check_text_size
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.storage import loaded_json, stored_puzzle
from cluegrid.notation.declarations import Declarations
from cluegrid.notation.parser import Notation
from cluegrid.notation.sketch import is_sketch, sketch_lines
from cluegrid.reading.assembling import Assembler, scales_used
from cluegrid.reading.formal import (
    AtLine,
    Faults,
    formal_clue,
    formal_passages,
    is_formal_count,
    looks_formal,
    take_declarations,
)
from cluegrid.reading.grammar.axes import Axes
from cluegrid.reading.grammar.questions import mark_questions
from cluegrid.reading.grammar.scene import Scene
from cluegrid.reading.interpreting import Interpreter
from cluegrid.reading.refusals import refuse_many_to_one, refuse_two_puzzles
from cluegrid.reading.text.drafts import Draft, draft_of
from cluegrid.reading.text.layout import lay_out
from cluegrid.reading.text.tidying import numbered_lines, tidy
from cluegrid.reading.values.frames import Frames
from cluegrid.reading.values.implied import sets_the_scene, take_implied
from cluegrid.reading.values.lists import take_listed
from cluegrid.reading.values.mentions import Vocabulary
from cluegrid.reading.values.stock import Stock, declared_listing

_NUMBERED = re.compile(r"\s*(?:[Cc]lue )?(\d{1,9})[.)、:]")
_LONG_LIST = re.compile(r"[^:：]{1,40}[:：](?: ?[\w$]{1,20}(?: \w{1,20})?[,，、]){70}")
_JSON = re.compile(r'[\ufeff\s]*\{(?=\s*").*"(?:cluegrid-puzzle"|(?:categories|clues)"\s*:)', re.DOTALL)
_STORY_LINES = 200  # that a text may have besides its clues


def read(
    text: str | bytes,
    *,
    left_of: Literal["directly", "somewhere"] | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """The puzzle in a text: prose, the notation, a mix of the two, or the JSON form.

    Bytes may be in any common encoding. A sentence that is not understood is no error: the
    puzzle's `source` names it, and `solve` then says "incomplete". `left_of` decides what a bare
    "left of" means; left to itself, the reader solves the puzzle to find out, within `timeout`.
    """
    deadline = deadline_after(timeout)
    if left_of not in (None, "directly", "somewhere"):
        raise unknown_name("reading of left_of", str(left_of), ("directly", "somewhere"))
    text = _checked(text)
    if _JSON.match(text):
        return from_json(text.lstrip("\ufeff"))
    declarations, lines = take_declarations(numbered_lines(text))
    _check_limits_early([line for _, line in lines], declarations.formal)
    code = declarations.language or detect_language(text)
    if code not in languages():
        raise unknown_name("language", code, languages())
    words = lexicon(code)
    passages = formal_passages(lines) if declarations.formal else lay_out(tidy(lines), words)
    if os.environ.get("CLUEGRID_READER") == "new" and _has_grammar(code):
        from cluegrid.language.vocabulary import vocabulary
        from cluegrid.reading.prose import Prose

        return Prose(passages, declarations, vocabulary(code), deadline).puzzle(left_of)
    drafts = [draft_of(passage, words) for passage in passages]
    reading = _Reading(drafts, declarations, words)
    return reading.assembler(deadline).finish(left_of, deadline)


def _has_grammar(code: str) -> bool:
    return files("cluegrid.language").joinpath(code, "grammar.toml").is_file()


def from_json(text: str) -> Puzzle:
    """The puzzle that `to_json` wrote, in this release or an earlier one; or lists and formal lines."""
    data = loaded_json(text)
    if not is_sketch(data):
        return stored_puzzle(data)
    lines = sketch_lines(data)
    try:
        return read("\n".join(line for _, line in lines))
    except InputError as error:
        first, *others = (
            type(each)(f"{lines[each.line - 1][0]}: {each.message}" if each.line else each.message)
            for each in (error, *error.others)
        )
        first.others = tuple(others)
        raise first from None


def _check_limits_early(lines: list[str], formal: bool) -> None:
    """What is plainly too large is refused before the slow stages."""
    numbers = [int(match[1]) for line in lines if (match := _NUMBERED.match(line))]
    counts_up = numbers[: MAX_CLUES + 1] == [*range(1, MAX_CLUES + 2)]
    clues = sum(not line.startswith("#") and "@story" not in line for line in lines) if formal else len(lines)
    check_limit(clues if counts_up else clues - _STORY_LINES, MAX_CLUES, "clues")
    for line in lines:
        if len(line) > 1000 and _LONG_LIST.match(line):
            check_limit(len(re.findall("[,，、]", line)) + 1, MAX_ENTITIES, "entities")


def _checked(text: str | bytes) -> str:
    if not isinstance(text, str | bytes):
        raise TypeError(f"read takes a puzzle's text as str or bytes, not {type(text).__name__}")
    if isinstance(text, bytes):
        check_text_size(len(text) // 4)  # UTF-32 at worst; the text itself is measured below
        text = decode(text)
    text = checked_text(text)
    check_text_size(len(text.encode()))
    if not text.strip("\ufeff \t\r\n"):
        raise InputError("the text is empty")
    return text


def _first_reading(draft: Draft, notations: list[Notation]) -> Clue | None:
    for notation in notations[:-1]:
        try:
            if (clue := formal_clue(draft, notation)) is not None:
                return clue
        except LimitError:
            raise
        except InputError:
            continue
    return formal_clue(draft, notations[-1])


class _Reading:
    def __init__(self, drafts: list[Draft], declarations: Declarations, words: Lexicon) -> None:
        self.drafts = drafts
        self.declarations = declarations
        self.words = words
        self.stock = Stock(doubts=list(declarations.doubts))
        self.story: set[str] = set()
        self.faults = Faults()

    def assembler(self, deadline: float) -> Assembler:
        vocabulary = self._take_stock()
        interpreter = Interpreter(self.drafts, self._scene())
        self._find_formal_lines(interpreter.scene)
        self._leave_shared_values_unread()
        interpreter.run(deadline)
        grid = self._final_grid(interpreter)
        notation = self._notation(grid)
        for line, text in self.declarations.questions:
            with self.faults.at(line):
                interpreter.questions.append(notation.question(text))
        self.faults.report()
        return Assembler(interpreter, grid, self.stock, vocabulary.typo_warnings())

    def _take_stock(self) -> Vocabulary:
        drafts, stock, words = self.drafts, self.stock, self.words
        for line, category in self.declarations.categories:
            stock.size = stock.size or len(category.values)
            if len(category.values) != stock.size:
                found = len(category.values)
                raise InputError(
                    say(words.code, "unequal_lists", name=category.name, found=found, size=stock.size), line
                )
            stock.listings.append(declared_listing(category, line, words))
        guesses = not self.declarations.formal
        mark_questions(drafts, words)
        prose = [draft for draft in drafts if not is_formal_count(draft.passage.text)]
        if guesses:
            refuse_many_to_one(drafts, words)
            refuse_two_puzzles(drafts, words)
            take_listed(prose, stock, words)
        told = [
            d
            for d in drafts
            if not d.passage.override and (d.role == "list" or (not d.marked and sets_the_scene(d, words)))
        ]
        self.story = {word for draft in told for token in draft.tokens for word in token.stem.split()}
        vocabulary = self._marked_mentions()
        if guesses and self._may_lack_categories():
            listed = len(stock.listings)
            take_implied(prose, stock, words)
            vocabulary = self._marked_mentions() if len(stock.listings) > listed else vocabulary
        if not stock.listings:
            raise InputError(say(words.code, "no_categories"))
        return vocabulary

    def _may_lack_categories(self) -> bool:
        return sum(bool(listing.label) for listing in self.stock.listings) < 2

    def _marked_mentions(self) -> Vocabulary:
        listings = self.stock.listings
        if listings and self.declarations.aliases:
            grid = self._grid("row", [])
            for line, alias, text in self.declarations.aliases:
                with AtLine(line):
                    try:
                        category, value = grid.qualified(Notation(grid).value(text))
                    except InputError:
                        continue  # its value may be an implied one; `_notation` checks again
                for listing in listings:
                    if listing.name == category:
                        listing.aliases.setdefault(value, []).append(alias)
        values = {
            word
            for listing in listings
            for value in listing.values
            for word in self.words.stems_of(value.lower())
        }
        vocabulary = Vocabulary(listings, self.story - values, self.words)
        for draft in self.drafts if listings else ():
            vocabulary.mark(draft)
        return vocabulary

    def _grid(self, arrangement: Arrangement, hidden: list[str]) -> Grid:
        categories = []
        for listing in self.stock.listings:
            with AtLine(listing.line):
                categories.append(listing.category(self.stock.size))
        return Grid([*categories, *self.declarations.shared], arrangement, hidden)

    def _scene(self) -> Scene:
        stock, declared = self.stock, self.declarations
        axes = Axes(stock, self.drafts, self.words, declared.arrangement, declared.hidden)
        grid = self._grid("circle" if axes.circular else "row", declared.hidden)
        kin = any(
            token.detail == "kin"
            for draft in self.drafts
            if draft.role == "list"
            and (
                draft.labelled
                or (len(stock.listings) > 1 and not any(each.people == "role" for each in stock.listings))
            )
            for token in draft.tokens
        )
        listings = {listing.name: listing for listing in stock.listings}
        return Scene(
            self.words,
            grid,
            listings,
            axes,
            Frames(stock.listings, self.drafts, self.words.kinds[0].cues),
            self.story,
            kin,
        )

    def _notation(self, grid: Grid) -> Notation:
        aliases = {}
        for line, alias, text in self.declarations.aliases:
            with AtLine(line):
                aliases[alias] = Notation(grid).value(text)
        return Notation(grid, aliases)

    def _find_formal_lines(self, scene: Scene) -> None:
        """Formal lines are parsed on the grid that is likely, so that a rule about truth sees them."""
        formal = [
            d
            for d in self.drafts
            if d.role == "text" and d.passage.override in (None, "long") and looks_formal(d.passage.text)
        ]
        if not formal:
            return
        declared = self.declarations
        hidden = [*declared.hidden]
        choices = [self._arrangement(scene, placed) for placed in (False, True)]
        notations = [self._notation(self._grid(choice, hidden)) for choice in dict.fromkeys(choices)]
        for draft in formal:
            role, draft.role = draft.role, "formal"
            with self.faults.at(draft.passage.line):
                clue = _first_reading(draft, notations)
                draft.role, draft.facts = (role, []) if clue is None else ("formal", [clue])

    def _leave_shared_values_unread(self) -> None:
        """The grammar knows only one-to-one categories, and must not pass over the rest."""
        names = [name for each in self.declarations.shared for name in (each.name, *each.named)]
        if not names:
            return
        edge = r"\b" * self.words.spaced
        named = re.compile("|".join(f"{edge}{re.escape(name)}" for name in names), re.IGNORECASE)
        for draft in self.drafts:
            match = named.search(draft.passage.text)
            if match and draft.role != "formal" and not draft.passage.override:
                draft.role, draft.problem = "formal", say(self.words.code, "unread_shared", word=match[0])

    def _arrangement(self, scene: Scene, placed: bool) -> Arrangement:
        axes, listings = scene.axes, self.stock.listings
        if self.declarations.arrangement or axes.circular:
            return self.declarations.arrangement or "circle"
        unanchored = all(len(listing.values) < self.stock.size - 1 for listing in listings)
        declared = self.declarations
        is_alone = len(listings) == 1 and not (declared.shared or (declared.hidden and declared.version > 1))
        is_row = placed or unanchored or is_alone or (axes.in_a_row and not axes.listed)
        return "row" if is_row else "none"

    def _final_grid(self, interpreter: Interpreter) -> Grid:
        scene = interpreter.scene
        used = scales_used(fact for draft in self.drafts for fact in draft.facts)
        hidden = [name for name in scene.axes.hidden if name in used or name in self.declarations.hidden]
        return self._grid(self._arrangement(scene, POSITION in used), hidden)

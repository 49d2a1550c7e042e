"""What is said of a member alone, such as that it is chosen or did the deed: a flag for each property."""

from cluegrid.language.messages import data_file, say
from cluegrid.language.vocabulary import entries
from cluegrid.model.clues import Same
from cluegrid.model.grid import Grid
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import Truth, negation
from cluegrid.reading.games.meanings import Words
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.proposal import Proposal


class Properties:
    """The `main` property is the one that the setting is about; `flags` are all that have been spoken of."""

    def __init__(self, game: Game, spellings: dict[str, str], is_deed: bool) -> None:
        self.game = game
        self.vocabulary = vocabulary = game.vocabulary
        self.spellings = spellings
        lists = data_file(vocabulary.code, "games")["lists"]
        self.choosing, self.leaving, self.empty = (
            {vocabulary.stemmed(word) for word in entries(lists[name])}
            for name in ("choosing", "leaving", "empty")
        )
        self.main = say(vocabulary.code, "flag_deed" if is_deed else "flag_main")
        self.flags: dict[Words, str] = {}
        self.is_closed = False  # a question can't bring in a property that no condition has

    def held(self, member: Member, words: Words, is_restrictive: bool) -> Truth:
        game = self.game
        words = tuple(word for word in words if word not in self.empty)
        if member.sort is game.strangers:
            raise UnclearError("unread_condition")
        if game.is_bare:
            return Same(game.ref(member), (self._name(words),) * 2)
        is_denied = self._is_in(words, self.leaving)
        is_main = is_denied or not words or self._is_main(words)
        loose = [sort for sort, tie in game.ties.items() if tie in ("optional", "flags")]
        if not game.is_entity(member.sort):
            if not is_main:
                raise UnclearError("unread_condition")
            is_idle = (
                is_restrictive
                and not is_denied
                and (member.sort is game.order or not self._is_in(words, self.choosing))
            )
            held = True if is_idle else game.has_some(member, game.cast)
        elif is_main and loose:
            held = game.has_some(member, loose[0])
        elif is_main and not game.selects:
            if not is_restrictive:
                raise UnclearError("unread_relation")
            held = True  # "the third song played"
        else:
            name = self.main if is_main else self._name(words)
            held = Same(game.ref(member), (name, name))
        return negation(held) if is_denied else held

    def _is_in(self, words: Words, verbs: set[str]) -> bool:
        return (
            not verbs.isdisjoint(words)
            if self.vocabulary.spaced
            else any(verb in "".join(words) for verb in verbs if len(verb) > 1 or len(words) < 4)
        )

    def _is_main(self, words: Words) -> bool:
        return self.game.traits.isdisjoint(words) and (
            self._is_in(words, self.choosing) or self.game.known.issuperset(words)
        )

    def _name(self, words: Words) -> str:
        """Words that include one another name one property: to pass, and to pass the exam."""
        own = {*words}
        found = [name for other, name in self.flags.items() if own == {*other}]
        found = found or [name for other, name in self.flags.items() if own < {*other} or own > {*other}]
        if len(found) > 1 or (self.is_closed and not found) or not words or self.game.behaviours:
            raise UnclearError("unread_condition")
        if not found:
            self.flags[words] = self.vocabulary.joined(self.spellings.get(word, word) for word in words)
        return found[0] if found else self.flags[words]

    def grid(self, proposals: list[Proposal] | None = None) -> Grid:
        """With the flags that the proposals speak of; with all so far, if there are none."""
        flags = [self.main, *self.flags.values()]
        if proposals is not None:
            said = repr([(each.clue, each.questions) for each in proposals])
            flags = [name for name in flags if repr((name, name)) in said]
        return self.game.grid(flags or [self.main] * (not self.game.ties))

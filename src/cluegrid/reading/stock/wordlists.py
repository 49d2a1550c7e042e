"""The words by which a language's lists are found and described."""

import re
from functools import cache

from cluegrid.language.messages import data_file
from cluegrid.language.vocabulary import Vocabulary, entries
from cluegrid.reading.stock.inventory import Sex

_SEXES: tuple[Sex, ...] = ("man", "woman")


class ListWords:
    def __init__(self, vocabulary: Vocabulary) -> None:
        data = data_file(vocabulary.code, "lists")
        self.words = {name: tuple(entries(listing)) for name, listing in data["words"].items()}
        self.sets = {name: frozenset(words) for name, words in self.words.items()}
        self._patterns: dict[str, str] = data["patterns"]
        self._compiled: dict[str, re.Pattern[str]] = {}
        self.people = vocabulary.stems(data["words"]["people"])
        self.sizes = {
            form: at for at, forms in enumerate(self.words["sizes"], 1) for form in forms.split("|")
        }
        self.titles: dict[str, Sex | None] = dict.fromkeys(self.words["other_titles"])
        self.first_names: dict[str, Sex] = {}
        for sex in _SEXES:
            self.titles |= dict.fromkeys(self.words[f"{sex}_titles"], sex)
            self.first_names |= dict.fromkeys(entries(data["names"][sex]), sex)

    def pattern(self, name: str) -> re.Pattern[str]:
        """Compiled when first needed, since a tidy text needs few."""
        if name not in self._compiled:
            self._compiled[name] = re.compile(
                self._patterns[name], re.VERBOSE * ("\n" in self._patterns[name])
            )
        return self._compiled[name]

    def says(self, name: str, folded: str) -> bool:
        return self.pattern(name).search(folded) is not None


@cache
def list_words(vocabulary: Vocabulary) -> ListWords:
    return ListWords(vocabulary)

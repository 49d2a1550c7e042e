"""English verbs, in the forms that a frame needs."""

import re
from functools import cache
from typing import NamedTuple

from cluegrid.language.messages import data_file


class _Verb(NamedTuple):
    base: str
    present: str
    past: str
    participle: str


@cache
def known_verbs() -> dict[str, _Verb]:
    """By each of their forms."""
    words, verbs = data_file("en", "frames")["verbs"], dict[str, _Verb]()
    for entry in f"{words['regular']} {words['irregular']}".split():
        base, *pasts = entry.split(">")
        stem = re.sub("(?<=[^aeiou])y$", "i", base)
        present = stem + ("es" if re.search("(?:s|x|ch|sh|o)$", base) or stem != base else "s")
        pasts = pasts or [stem.removesuffix("e") + "ed"]
        verb = _Verb(base, "has" if base == "have" else present, pasts[0], pasts[-1])
        verbs |= dict.fromkeys([*verb, base.removesuffix("e") + "ing", f"{base}{base[-1]}ing"], verb)
    return verbs


class Use(NamedTuple):
    """A verb in its base form, and what follows it."""

    verb: str
    rest: str

    def forms(self, is_past: bool) -> tuple[str, ...]:
        if self.verb == "be":
            verbs = ["was", "was not", "were", "were not"] if is_past else ["is", "is not", "are", "are not"]
        elif is_past:
            verbs = [known_verbs()[self.verb].past, f"did not {self.verb}"] * 2
        else:
            verbs = [
                known_verbs()[self.verb].present,
                f"does not {self.verb}",
                self.verb,
                f"do not {self.verb}",
            ]
        return tuple(f"{verb} {self.rest}" for verb in verbs)


def use_of(does: str) -> Use:
    return Use(*does.split(" ", 1))

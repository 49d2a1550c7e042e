"""What a category's values and label tell: its everyday kind, its scale, and whether it is of people."""

from collections import Counter

from cluegrid.language.vocabulary import Kind, People, Vocabulary
from cluegrid.reading.stock.inventory import Listing
from cluegrid.reading.stock.names import looks_like_name, stated_sex, titled
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.lines import fold


def described(listing: Listing, vocabulary: Vocabulary) -> Listing:
    """The same listing, with whatever of kind, people and scale it lacked, and what its titles tell."""
    listing.scale = listing.scale or scale_of(listing.values, vocabulary)
    if listing.scale:
        listing.kind, listing.people = None, ""
        return listing
    votes = Counter(kind.name for value in listing.values for kind in kinds_of(value, vocabulary))
    listing.kind = listing.kind or _kind(listing, votes, vocabulary)
    listing.people = listing.people or _people(listing, votes, vocabulary)
    if listing.people == "name":
        listing.kind = listing.kind if listing.kind and listing.kind.people == "name" else None
        _note_titles(listing, vocabulary)
    if listing.kind:
        listing.frames |= listing.kind.cues | listing.kind.frames
    return listing


def kinds_of(value: str, vocabulary: Vocabulary) -> list[Kind]:
    """Cooking has the stem of cook, but is no job."""
    folded = fold(value)
    kinds = [kind for kind, _ in vocabulary.members.get(vocabulary.stemmed(folded), ())]
    return [kind for kind in kinds if not kind.people] if folded.endswith("ing") else kinds


def _kind(listing: Listing, votes: Counter[str], vocabulary: Vocabulary) -> Kind | None:
    cued = [kind for kind in vocabulary.kinds if not kind.cues.isdisjoint(listing.frames)]
    most = max(votes.values(), default=0)
    if 2 * most >= max(len(listing.values), 1):
        return next(kind for kind in (*cued, *vocabulary.kinds) if votes[kind.name] == most)
    return max(cued[::-1], key=lambda kind: votes[kind.name]) if cued and listing.label else None


def _people(listing: Listing, votes: Counter[str], vocabulary: Vocabulary) -> People:
    words, values, kind = list_words(vocabulary), listing.values, listing.kind
    listing.is_surname |= words.says("surname", listing.label)
    if listing.is_surname:
        return "name"
    if kind and kind.people in ("name", "nation"):
        return kind.people

    def ending_in(*endings: str) -> int:
        suffixes = tuple(suffix for name in endings for suffix in words.words[name])
        return sum(not value.istitle() and fold(value).endswith(suffixes) for value in values)

    agents = ending_in("agent_endings", "role_endings")
    if kind and not kind.people and votes[kind.name] == len(values):
        return "role" if agents == len(values) and ending_in("role_endings") and vocabulary.spaced else ""
    if kind and kind.people:  # but jobs such as "lighting" are tasks
        return "role" if votes[kind.name] or agents or not vocabulary.spaced else ""
    if _are_names(values, vocabulary) and not (kind and 2 * votes[kind.name] > len(values)):
        return "name"
    if kind:
        return ""
    if ending_in("nation_endings") == len(values) > 0:
        return "nation"
    has_job = any(votes[each.name] for each in vocabulary.kinds if each.people == "role")
    return "role" if 2 * (agents if has_job else ending_in("role_endings")) > len(values) else ""


def _are_names(values: list[str], vocabulary: Vocabulary) -> bool:
    names = sum(looks_like_name(value, vocabulary) for value in values)
    if vocabulary.spaced:
        return 2 * names >= len(values) > 0
    are_things = (
        len({value[-1] for value in values}) == 1 < len(values) and not titled(values[0], vocabulary)[0]
    )
    return names >= len(values) - len(values) // 3 > 0 and not are_things


def _note_titles(listing: Listing, vocabulary: Vocabulary) -> None:
    """Mrs. Hale is a woman, and is Hale unless another is."""
    bare = {value: titled(value, vocabulary)[1] for value in listing.values}
    for value, rest in bare.items():
        if sex := stated_sex(value, vocabulary):
            listing.sexes.setdefault(value, sex)
        is_own = rest != value and [*bare.values()].count(rest) == 1
        if is_own and len(rest) > 1 and rest not in listing.aliases.get(value, ()):
            listing.aliases.setdefault(value, []).append(rest)

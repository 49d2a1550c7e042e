"""What a category's values and label tell: its everyday kind, its scale, and whether it is of people."""

from collections import Counter

from cluegrid.language.vocabulary import Kind, People, Vocabulary
from cluegrid.reading.stock.inventory import Listing
from cluegrid.reading.stock.names import looks_like_name, stated_sex, titled
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.tidying import fold


def described(listing: Listing, vocabulary: Vocabulary) -> Listing:
    """The same listing, with whatever of kind, people and scale it lacked, and what its titles tell."""
    listing.scale = listing.scale or scale_of(listing.values, vocabulary)
    if listing.scale:
        listing.kind, listing.people = None, ""
        return listing
    listing.kind = listing.kind or _kind(listing, vocabulary)
    listing.people = listing.people or _people(listing, vocabulary)
    if listing.people == "name":
        listing.kind = listing.kind if listing.kind and listing.kind.people == "name" else None
        _note_titles(listing, vocabulary)
    if listing.kind:
        listing.frames |= listing.kind.cues | listing.kind.frames
    return listing


def kinds_of(value: str, vocabulary: Vocabulary) -> list[Kind]:
    return [kind for kind, _ in vocabulary.members.get(vocabulary.stemmed(fold(value)), ())]


def _kind(listing: Listing, vocabulary: Vocabulary) -> Kind | None:
    votes = Counter(kind.name for value in listing.values for kind in kinds_of(value, vocabulary))
    cued = [kind for kind in vocabulary.kinds if kind.cues & listing.frames]
    likeliest = max(vocabulary.kinds, key=lambda kind: (votes[kind.name], kind in cued))
    if 2 * votes[likeliest.name] >= max(len(listing.values), 1):
        return likeliest
    return max(cued[::-1], key=lambda kind: votes[kind.name]) if cued and listing.label else None


def _people(listing: Listing, vocabulary: Vocabulary) -> People:
    words, values = list_words(vocabulary), listing.values
    if words.says("surname", listing.label):
        listing.is_surname = True
    if listing.is_surname:
        return "name"
    members = sum(listing.kind in kinds_of(value, vocabulary) for value in values)
    names = sum(looks_like_name(value, vocabulary) for value in values)
    roles = sum(_has_ending(value, "role_endings", vocabulary) for value in values)
    if listing.kind and listing.kind.people == "role":  # but jobs such as "lighting" are tasks
        agents = sum(_has_ending(value, "agent_endings", vocabulary) for value in values)
        return "role" if members + agents + roles or not vocabulary.spaced else ""
    if listing.kind and (listing.kind.people or members > names):
        return listing.kind.people
    if 2 * names >= len(values) > 0 and (vocabulary.spaced or names >= len(values) - len(values) // 4):
        return "name"
    return "role" if 2 * roles > len(values) else ""


def _has_ending(value: str, endings: str, vocabulary: Vocabulary) -> bool:
    return not value.istitle() and fold(value).endswith(list_words(vocabulary).words[endings])


def _note_titles(listing: Listing, vocabulary: Vocabulary) -> None:
    """Mrs. Hale is a woman, and is Hale unless another is."""
    bare = {value: titled(value, vocabulary)[1] for value in listing.values}
    for value, rest in bare.items():
        if sex := stated_sex(value, vocabulary):
            listing.sexes.setdefault(value, sex)
        is_own = rest != value and [*bare.values()].count(rest) == 1
        if is_own and len(rest) > 1 and rest not in listing.aliases.get(value, ()):
            listing.aliases.setdefault(value, []).append(rest)

"""What a frozen dataclass would give, for classes that are compiled: its own `__init__` can't be."""

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Record:
    def _fields(self) -> tuple[object, ...]:
        """The arguments that would make it again."""
        return (id(self),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and type(other) is type(self) and other._fields() == self._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._fields()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([repr(field) for field in self._fields()])})"

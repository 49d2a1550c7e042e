"""Records as a Parquet file."""

from collections.abc import Iterable
from itertools import islice
from typing import IO

from cluegrid.errors import need
from cluegrid.rendering.records import Record

_GROUP = 1_000  # records held in memory


def write_parquet(records: Iterable[Record], stream: IO[bytes]) -> None:
    arrow, parquet = need("pyarrow", "parquet"), need("pyarrow.parquet", "parquet")
    text = arrow.string()
    texts = arrow.list_(text)
    solution = arrow.struct([("header", texts), ("rows", arrow.list_(texts)), ("symmetry", text)])
    schema = arrow.schema(
        [
            ("version", arrow.int64()),
            *((name, text) for name in ("id", "text")),
            ("categories", texts),
            ("rows", arrow.list_(texts)),
            *((name, text) for name in ("grade", "size", "language", "question", "answer", "prompt")),
            ("solution", solution),
            ("clues", texts),
            ("notation", text),
            ("steps", texts),
            ("steps_json", text),
        ]
    )
    rest = iter(records)
    with parquet.ParquetWriter(stream, schema) as writer:
        while group := [*islice(rest, _GROUP)]:
            writer.write_table(arrow.Table.from_pylist(group, schema))

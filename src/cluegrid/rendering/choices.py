"""What a user may choose of an export."""

from typing import Literal

FormatName = Literal["text", "jsonl", "parquet", "html", "pdf"]
Paper = Literal["a4", "letter"]
Trainer = Literal["trl", "verl"]
Task = Literal["table", "question"]

"""Operations as requests and answers of plain data, for the page and for assistants."""

// The pages come as JSON, so that no user's word is ever taken for markup.
#let job = json(bytes(sys.inputs.job))
#let cover = job.cover
#let pencil = 0.8pt // the least unit of the grid's picture: a cell of 5 mm
#let name-line(size) = text(size: size, cover.name + h(4pt) + box(width: 60mm, stroke: (bottom: 0.5pt)))
#set document(title: if cover == none { "cluegrid" } else { cover.title })
#set page(paper: job.paper, margin: 14mm)
#set text(size: 10.5pt, font: job.fonts)
#set par(spacing: 0.75em, leading: 0.55em)

#let header(title, caption, size) = block(
  width: 100%, sticky: true, inset: (bottom: 5pt), stroke: (bottom: 1pt),
  text(size: size, weight: "bold", title) + h(1fr) + text(size: 9pt, fill: luma(90), caption),
)

#let rows(cells, inset) = if cells.len() > 0 {
  let width = cells.first().len()
  set text(size: if width > 7 { 7.5pt } else { 10pt })
  block(breakable: cells.len() > 21, table(
    columns: (1fr,) * width, inset: (x: 3pt, y: inset), stroke: 0.6pt + luma(70),
    fill: (_, y) => if y == 0 { luma(238) },
    ..cells.first().map(strong), ..cells.slice(1).flatten().map(cell => cell + hide("X")),
  ))
}

#let clue-list(clues) = grid(
  columns: (auto, 1fr), column-gutter: 5pt, row-gutter: 6pt, align: (right, left),
  ..clues.map(((name, words)) => (strong(if name != "" { name + "." }), words)).flatten(),
)

#let puzzle(sheet) = layout(room => {
  let half = calc.ceil(sheet.clues.len() / 2)
  let told(in-columns) = {
    for line in sheet.story { par(line) }
    block(above: 12pt, below: 10pt, text(size: 10pt, if not in-columns { clue-list(sheet.clues) } else {
      grid(columns: (1fr, 1fr), column-gutter: 14pt, clue-list(sheet.clues.slice(0, half)), clue-list(sheet.clues.slice(half)))
    }))
    for line in sheet.questions { par(strong(line)) }
  }
  let words = header(sheet.title, sheet.caption, 17pt) + told(half <= 22)
  let blank = rows(sheet.blank, 5pt)
  let (picture, width, height) = sheet.grid
  let tall(part) = measure(part, width: room.width).height
  let image-at(unit) = image(bytes(picture), format: "svg", width: unit * width)
  let largest = calc.min(room.width / width, 1.25pt)
  // The answer table stays with its grid: beside it if there is room, and else below.
  let table-width = sheet.blank.first().len() * 20mm + 14pt
  let beside(unit) = grid(columns: (auto, 1fr), column-gutter: 14pt, align: bottom, image-at(unit), blank)
  let below(unit) = stack(spacing: 10pt, image-at(unit), blank)
  let working(free) = {
    let (wide, high) = (calc.min(largest, (room.width - table-width) / width, free / height), calc.min(largest, (free - tall(blank) - 10pt) / height))
    let is-beside = wide >= high and wide >= pencil and tall(beside(wide)) <= free + 1pt
    (unit: if is-beside { wide } else { high }, body: unit => block(above: 10pt, breakable: false, if is-beside { beside(unit) } else { below(unit) }))
  }
  let whole = working(room.height - tall(words) - 16pt)
  // Two small puzzles share a booklet's page, each with its words beside its grid.
  let small(unit) = header(sheet.title, sheet.caption, 17pt) + grid(
    columns: (1fr, calc.max(unit * width, table-width - 14pt)), column-gutter: 14pt, told(false), below(unit),
  )
  let units = (1.2pt, 1.05pt, 0.9pt, pencil).filter(unit => unit * width < 0.6 * room.width and table-width < 0.6 * room.width)
  let small-unit = units.find(unit => cover != none and tall(small(unit)) < room.height / 2 - 14pt)
  if small-unit != none {
    block(height: room.height / 2 - 8pt, spacing: 0pt, breakable: false, small(small-unit))
  } else if whole.unit >= calc.min(largest, pencil) {
    block(height: room.height - 1pt, spacing: 0pt, breakable: false, words + (whole.body)(whole.unit))
  } else {
    let again = header(sheet.title, sheet.caption, 12pt)
    let alone = working(room.height - tall(again) - 16pt)
    colbreak(weak: true)
    words
    block(height: room.height - 1pt, spacing: 0pt, breakable: false, again + (alone.body)(calc.max(alone.unit, calc.min(largest, room.height / 2 / height))))
  }
})

#if cover != none {
  set text(lang: cover.language, size: 12pt)
  v(1fr)
  align(center, text(size: 34pt, weight: "bold", cover.title))
  v(18mm)
  align(center, name-line(14pt))
  v(1fr)
  pad(x: 18mm, {
    header(cover.how_title, "", 15pt)
    enum(spacing: 9pt, ..cover.how)
    align(center, image(bytes(cover.example.first()), format: "svg", width: cover.example.at(1) * 1.3pt))
  })
  v(1fr)
}

#set page(margin: (top: 17mm, bottom: 16mm), numbering: "1", header: align(right, name-line(9pt))) if cover != none

#for sheet in job.pages {
  set text(lang: sheet.language)
  block(spacing: 0pt, puzzle(sheet))
}

#set page(header: none)
#if job.solutions and cover != none { block(below: 14pt, text(lang: cover.language, size: 17pt, weight: "bold", cover.keys_title)) }

#for sheet in if job.solutions { job.pages } else { () } {
  set text(lang: sheet.language)
  block(breakable: false, {
    header(sheet.key_title, sheet.caption, 12pt)
    rows(sheet.key, 4pt)
    for line in sheet.answers { par(strong(line)) }
  })
  for (line, depth) in sheet.steps { pad(left: depth * 14pt, text(size: 9.5pt, line)) }
  v(12pt)
}

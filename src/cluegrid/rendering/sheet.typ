// The pages come as JSON, so that no user's word is ever taken for markup.
#let job = json(bytes(sys.inputs.job))
#set document(title: "cluegrid")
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
  let words = {
    header(sheet.title, sheet.caption, 17pt)
    for line in sheet.story { par(line) }
    block(above: 12pt, below: 10pt, text(size: 10pt, if half > 22 { clue-list(sheet.clues) } else {
      grid(columns: (1fr, 1fr), column-gutter: 14pt, clue-list(sheet.clues.slice(0, half)), clue-list(sheet.clues.slice(half)))
    }))
    for line in sheet.questions { par(strong(line)) }
  }
  let blank = rows(sheet.blank, 6pt)
  let (picture, width, height) = sheet.grid
  let free(..parts) = room.height - 30pt - measure(parts.pos().join(), width: room.width).height
  // The grid shares the first page if its cells stay large enough for a pencil.
  let largest = calc.min(room.width / width, 1.25pt)
  let fitted = calc.min(largest, free(words, blank) / height)
  let shares = fitted >= calc.min(largest, 0.6pt)
  let again = if not shares { header(sheet.title, sheet.caption, 12pt) }
  let unit = if shares { fitted } else {
    calc.min(largest, calc.max(free(again, blank), room.height / 2) / height)
  }
  words
  again
  block(above: 10pt, below: 10pt, image(bytes(picture), format: "svg", width: unit * width))
  blank
})

#for sheet in job.pages {
  set text(lang: sheet.language)
  puzzle(sheet)
  pagebreak(weak: true)
}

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

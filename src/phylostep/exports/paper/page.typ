// Typesets the blocks of blocks.py. They arrive as JSON, so no text in them is read as markup.
#let doc = json(bytes(sys.inputs.doc))
#let (ink, faint, rule, wash, pen) = ("#1c2530", "#5d6877", "#9aa4b1", "#eef0f3", "#0a4f8a").map(rgb)
#let full-width = 178mm

#set document(title: doc.title, date: none)
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 10.5pt, fill: ink)
#set par(spacing: 0.9em)
#set block(spacing: 0.9em)
#set page(paper: "a4", margin: (x: 16mm, top: 20mm, bottom: 22mm), footer: context {
  set text(8.5pt, faint)
  (doc.title, doc.student, if doc.solved { "Key" } else { "" }).filter(s => s != "").join(" · ")
  h(1fr)
  counter(page).display("1 of 1", both: true)
})
#show heading.where(level: 1): set text(13pt)
#show heading.where(level: 2): set text(11pt)
#show heading: set block(above: 1.3em, below: 0.75em)

#let fills = (head: wash, label: wash, chosen: rgb("#ffdf8a"), tied: rgb("#fff3d1"))
#let written(words, look) = {
  if look == "head" { strong(words) }
  else if look == "letter" { text(font: "DejaVu Sans Mono", size: 9pt, words) }
  else if look in ("label", "chosen") { text(pen, weight: "bold", words) }
  else if look in ("answer", "tied") { text(pen, words) }
  else { words }
}
#let captioned(caption, body) = if caption == "" { body } else {
  stack(spacing: 1.6mm, text(9pt, faint, style: "italic", caption), body)
}

#let grid-of(it) = context {
  let (header, ..body) = it.rows
  let is-letters = it.is_alignment
  let is-blank = not doc.solved and body.any(row => row.any(((_, look)) => look == "answer"))
  let is-named = is-letters and header.slice(1).any(((words, _)) => words.contains(" "))
  let shown(cell, is-top) = if is-top and is-letters { text(if is-named { 9pt } else { 7pt }, cell.first()) } else { written(..cell) }
  let width(rows, column) = {
    let cells = rows.map(row => row.at(column))
    let widest(past) = calc.max(0mm, ..cells.filter(each => each.first().len() > past).map(each => measure(written(..each)).width))
    if is-letters and column > 0 { return calc.max(4.4mm, widest(2) + if is-named { 2mm } else { 0mm }) }
    let is-roomy = it.is_roomy and cells.any(((_, look)) => look == "label")
    let least = if not is-blank { 10.5mm } else if is-roomy { 22mm } else { 13mm }
    calc.max(least, widest(2) + 3.5mm)
  }
  let widths(rows) = range(header.len()).map(column => width(rows, column))
  // Long names stand upright if the table would otherwise be too wide.
  let is-upright = if is-letters { is-named and widths(it.rows).sum() > 0.6 * full-width } else { widths(it.rows).sum() > 1.1 * full-width }
  let cell(each, is-top: false) = table.cell(
    fill: fills.at(each.last(), default: none),
    stroke: if each.last() == "void" { (:) } else { 0.4pt + rule },
    if is-top and is-upright and each.first().len() > 4 {
      pad(y: 1.5mm, rotate(-90deg, reflow: true, shown(each, true)))
    } else { box(shown(each, is-top)) },
  )
  let height = if is-blank { 8mm } else { 5.6mm }
  captioned(it.caption, table(
    columns: widths(if is-upright { body } else { it.rows }),
    rows: (if is-upright and header.any(((words, _)) => words.len() > 4) { auto } else { height }, height),
    inset: 0mm,
    align: center + horizon,
    stroke: none,
    table.header(..header.map(cell.with(is-top: true))),
    ..body.map(row => row.map(cell)).flatten(),
  ))
}

#let drawing-of(it) = captioned(it.caption, image(bytes(it.svg), format: "svg", width: it.width * 1mm, alt: it.in_words))

#let fitted(body) = context {
  let width = measure(body).width
  if width <= full-width { box(body) } else {
    box(scale(full-width / width * 100%, reflow: true, box(width: width, body)))
  }
}

#let shown(it) = {
  let kind = it.is
  if kind == "text" { block(sticky: true, par(it.text)) }
  else if kind == "table" { grid-of(it) }
  else if kind == "drawing" { drawing-of(it) }
  else if kind == "beside" {
    let parts = it.blocks.map(each => box(baseline: 100%, fitted(shown(each))))
    block(spacing: 1.2em, par(leading: 4mm, parts.join(h(6mm, weak: true) + text(top-edge: 0pt, sym.zws))))
  } else if kind == "sentence" {
    par(leading: 1.1em, it.parts.map(part => if type(part) == str { part } else {
      let (words, look) = part
      let (fill, width) = if look == "label" { (wash, 18mm) } else { (none, 15mm) }
      if words == "" { box(width: width, height: 7.5mm, baseline: 2.4mm, fill: fill, stroke: 0.4pt + rule) }
      else { box(fill: fill, stroke: 0.4pt + rule, inset: (x: 2mm), outset: (y: 1.3mm), written(words, look)) }
    }).join(h(0.6mm) + " " + h(0.6mm)))
  } else if kind in ("lines", "formulas") {
    let is-short = it.lines.all(line => line.clusters().len() <= 68)
    let lines = it.lines.map(line => par(hanging-indent: 1.5em, leading: 0.45em, line))
    // Two columns are read downwards, in runs short enough to stay on one page.
    let columns(run) = {
      let half = calc.ceil(run.len() / 2)
      grid(columns: (1fr, 1fr), gutter: 4mm, ..run.chunks(half).map(each => each.join()))
    }
    let body = {
      set par(spacing: 0.65em)
      if is-short { lines.chunks(30).map(run => block(breakable: false, columns(run))).join() } else { lines.join() }
    }
    if kind == "lines" { block(above: 1.3em, text(9pt, body)) } else { block(fill: wash, inset: 3mm, radius: 1mm, body) }
  } else if kind == "remark" {
    block(stroke: (left: 2pt + rgb("#d9a520")), inset: (left: 2.5mm, y: 1mm), text(9.5pt, it.text))
  } else if kind == "space" {
    block(width: 100%, height: it.height * 1mm, stroke: 0.4pt + rule, radius: 1mm, inset: 2.5mm, text(9pt, faint, style: "italic", it.text))
  } else if kind == "section" {
    block(breakable: it.is_long, above: 1.9em, { heading(level: 2, it.title); it.blocks.map(shown).join() })
  }
}

#grid(
  columns: (1fr, auto), column-gutter: 8mm, align: bottom,
  text(18pt, weight: "bold", doc.title) + if doc.solved { h(3mm) + text(18pt, pen, "Key") },
  if doc.student != "" { box(width: calc.min(70mm, doc.student.clusters().len() * 3mm + 5mm), align(right, text(12pt, doc.student))) }
  else if not doc.solved [Name #box(width: 55mm, stroke: (bottom: 0.4pt + rule))],
)
#v(1mm)
#line(length: 100%, stroke: 0.8pt + ink)
#if doc.instructions != "" { par(doc.instructions) }
#for (number, problem) in doc.problems.enumerate() {
  if number > 0 { pagebreak() }
  if problem.title != doc.title or problem.points != "" {
    heading(problem.title + h(1fr) + text(10.5pt, weight: "regular", problem.points))
  }
  for note in problem.notes { par(text(9pt, faint, note)) }
  problem.blocks.map(shown).join()
}

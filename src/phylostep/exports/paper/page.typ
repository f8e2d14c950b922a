// Typesets the blocks of blocks.py. They arrive as JSON, so no text in them is read as markup.
#let doc = json(bytes(sys.inputs.doc))
#let (ink, faint, rule, wash, pen) = ("#1c2530", "#5d6877", "#9aa4b1", "#eef0f3", "#0a4f8a").map(rgb)
// The text fits A4 and US Letter alike.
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

#let grid-of(it) = {
  let is-letters = it.rows.last().last().last() == "letter"
  let is-blank = it.rows.any(row => row.any(((words, look)) => words == "" and look in ("answer", "label")))
  let count = it.rows.first().len()
  let longest(column) = calc.max(..it.rows.map(row => row.at(column).first().clusters().len()))
  // Long names stand upright if the table would otherwise be too wide.
  let is-upright = not is-letters and range(count).map(longest).sum() * 2mm + count * 3mm > full-width
  let is-names(column) = it.rows.any(row => row.at(column).last() == "label")
  let least(column) = if is-letters { 0mm } else if not is-blank { 10.5mm } else if it.is_roomy and is-names(column) { 22mm } else { 13mm }
  let cell(column, (words, look), top: false) = table.cell(
    fill: fills.at(look, default: none),
    stroke: if look == "void" { (:) } else { 0.4pt + rule },
    if words == "" { none }
    else if top and is-letters { text(7pt, words) }
    else if top and is-upright and column > 0 { pad(y: 1.5mm, rotate(-90deg, reflow: true, written(words, look))) }
    else { written(words, look) },
  )
  let height = if is-blank { 8mm } else { 5.6mm }
  captioned(it.caption, table(
    columns: range(count).map(column => {
      let fits = if is-upright and column > 0 { it.rows.slice(1) } else { it.rows }
      let letters = calc.max(..fits.map(row => row.at(column).first().clusters().len()))
      if letters * 2.1mm + 3mm > least(column) and not (is-letters and letters < 3 and column > 0) { auto }
      else if is-letters { if count > 30 { 4mm } else { 5.5mm } } else { least(column) }
    }),
    rows: (if is-upright { auto } else { height }, height),
    inset: (x, _) => (x: if is-letters and x > 0 { 0.2mm } else { 1.4mm }),
    align: center + horizon,
    stroke: none,
    table.header(..it.rows.first().enumerate().map(((at, each)) => cell(at, each, top: true))),
    ..it.rows.slice(1).map(row => row.enumerate().map(((at, each)) => cell(at, each))).flatten(),
  ))
}

#let drawing-of(it) = captioned(it.caption, box(width: it.width * 1mm, height: it.height * 1mm, {
  for (corners, is-thick) in it.lines {
    let (first, ..rest) = corners.map(((x, y)) => (x * 1mm, y * 1mm))
    let stroke = (thickness: if is-thick { 2.2pt } else { 0.8pt }, paint: ink, cap: "round", join: "round")
    place(curve(stroke: stroke, curve.move(first), ..rest.map(curve.line)))
  }
  for (words, look, x, y, right, down) in it.labels {
    let body = if look == "tip" { strong(words) } else if look == "length" { text(9.5pt, pen, words) } else {
      box(fill: white, stroke: 0.5pt + ink, radius: 2mm, inset: 1mm, text(8.5pt, words))
    }
    context {
      let (width, height) = measure(body)
      let away(size, way) = -size / 2 + (size / 2 + 1.1mm) * calc.clamp(1.4 * way, -1, 1)
      place(dx: x * 1mm + away(width, right), dy: y * 1mm + away(height, down), box(width: width + 1pt, body))
    }
  }
}))

#let fitted(body) = context {
  let width = measure(body).width
  if width <= full-width { box(body) } else {
    box(scale(full-width / width * 100%, reflow: true, box(width: width, body)))
  }
}

#let shown(it) = {
  let kind = it.is
  if kind == "text" { par(it.text) }
  else if kind == "table" { grid-of(it) }
  else if kind == "drawing" { drawing-of(it) }
  else if kind == "beside" {
    let parts = it.blocks.map(each => box(baseline: 100%, fitted(shown(each))))
    block(spacing: 1.2em, par(leading: 4mm, parts.join(h(6mm, weak: true) + sym.zws)))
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
    block(breakable: it.is_long, above: 1.4em, { heading(level: 2, it.title); it.blocks.map(shown).join() })
  }
}

#grid(
  columns: (1fr, auto), column-gutter: 8mm, align: bottom,
  text(18pt, weight: "bold", doc.title) + if doc.solved { h(3mm) + text(18pt, pen, "Key") },
  if doc.student != "" { box(width: calc.min(70mm, doc.student.clusters().len() * 3mm + 5mm), align(right, text(12pt, doc.student))) }
  else if not doc.solved [Name #box(width: 55mm, stroke: (bottom: 0.4pt + ink))],
)
#line(length: 100%, stroke: 0.8pt + ink)
#for (number, problem) in doc.problems.enumerate() {
  if number > 0 { pagebreak() }
  if problem.title != doc.title or problem.points != "" {
    heading(problem.title + h(1fr) + text(10.5pt, weight: "regular", problem.points))
  }
  for note in problem.notes { par(text(9pt, faint, note)) }
  problem.blocks.map(shown).join()
}

// Shared layout of the fictional example papers. Uses only fonts built into Typst.

#let notice = "Fictional example written for citegist. The authors, places and results are invented."

#let paper(
  title: "",
  authors: (),
  affiliation: "",
  journal: "",
  year: none,
  doi: none,
  abstract: [],
  keywords: (),
  columns: 2,
  style: "ieee",
  numbered: true,
  body,
) = {
  set document(title: title, author: authors, date: datetime(year: year, month: 6, day: 1))
  set text(font: "Libertinus Serif", size: 11pt, lang: "en")
  set par(justify: true)
  set page(
    paper: "a4",
    columns: columns,
    margin: (x: if columns == 2 { 2.1cm } else { 3cm }, y: 2.8cm),
    header: text(size: 8.5pt)[#journal (#year) #h(1fr) #if doi != none { "doi:" + doi }],
    footer: context text(size: 8.5pt)[#notice #h(1fr) #counter(page).display()],
  )
  set heading(numbering: if numbered { "1." })
  show heading: set text(size: 12pt)
  show heading: set block(above: 1.4em, below: 0.8em)
  set table(stroke: (_, y) => if y == 0 { (top: 0.6pt, bottom: 0.4pt) }, inset: 4pt)
  show figure: set text(size: 9.5pt)
  show figure: set block(spacing: 1.5em)
  show figure.where(kind: table): set figure.caption(position: top)
  show bibliography: set text(size: 9.5pt)

  place(top + center, float: true, scope: "parent", clearance: 2em, {
    set par(justify: false)
    block(below: 1.3em, text(size: 18pt, weight: "bold", title))
    block(below: 0.8em, text(size: 12pt, authors.join(", ", last: " and ")))
    text(size: 9.5pt, style: "italic", affiliation)
  })

  heading(numbering: none)[Abstract]
  abstract
  parbreak()
  [_Keywords:_ #keywords.join(", ")]

  body

  bibliography("references.bib", title: "References", style: style)
}

// A horizontal bar chart from (label, value) pairs.
#let bars(unit: "", scale: 1cm, ..rows) = grid(
  columns: 2,
  gutter: 5pt,
  align: (right + horizon, left + horizon),
  ..rows.pos().map(((label, value)) => (
    label,
    [#box(rect(width: value * scale, height: 7pt, fill: luma(110))) #value #unit],
  )).flatten(),
)

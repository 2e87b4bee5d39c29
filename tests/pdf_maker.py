"""Writes small PDFs for tests, with text at chosen places or flowed down the page."""

import textwrap
from dataclasses import dataclass, field
from pathlib import Path

FONTS = {"regular": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic"}


@dataclass
class Sheet:
    """One page. `attributes` goes into its dictionary, as in "/Rotate 90"."""

    attributes: str = ""
    width: int = 612
    height: int = 792
    y: float = 720
    commands: list[str] = field(default_factory=list)

    def put(self, x, y, *runs, size=10, font="regular", matrix="1 0 0 1"):
        """A line at a place. A run is a string, or a (string, font) pair whose font may also be "raised"."""
        self.commands.append(f"BT {matrix} {x} {y} Tm")
        for run in runs:
            text, style = (run, font) if isinstance(run, str) else run
            setting = f"/{font} {0.7 * size} Tf {0.35 * size} Ts" if style == "raised" else f"/{style} {size} Tf 0 Ts"
            self.commands.append(f"{setting} <{text.encode('cp1252').hex()}> Tj")
        self.commands.append("ET")
        return self

    def line(self, *runs, x=72, size=10, font="regular", skip=0):
        """The next line down, after `skip` points of white space."""
        self.y -= skip + 1.2 * size
        return self.put(x, self.y, *runs, size=size, font=font)

    def paragraph(self, text, x=72, size=10, letters=100, hanging=0, skip=6):
        for index, row in enumerate(textwrap.wrap(text, letters, break_on_hyphens=False)):
            self.line(row, x=x + (hanging if index else 0), size=size, skip=0 if index else skip)
        return self

    def heading(self, text, x=72, size=12):
        return self.line(text, x=x, size=size, font="bold", skip=12)

    def picture(self):
        """An image over the whole page, as a scanner makes."""
        self.commands.append(f"q {self.width} 0 0 {self.height} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q")
        return self


def write_pdf(path: Path, sheets, trailer="") -> Path:
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{base} /Encoding /WinAnsiEncoding >>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(sheets)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(sheets)} >>"]
    objects.append(f"<< /Font << {fonts} >> >>")
    for sheet in sheets:
        stream = "\n".join(sheet.commands)
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {sheet.width} {sheet.height}] {sheet.attributes} "
            f"/Resources 3 0 R /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    parts, index, offset = ["%PDF-1.4\n"], ["0000000000 65535 f \n"], 9
    for number, content in enumerate(objects, 1):
        index.append(f"{offset:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{content}\nendobj\n")
        offset += len(parts[-1])
    parts += [f"xref\n0 {len(index)}\n", *index, f"trailer\n<< /Size {len(index)} /Root 1 0 R {trailer} >>\n"]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join([*parts, f"startxref\n{offset}\n%%EOF\n"]).encode("ascii"))
    return path


def write_paper(path: Path, title, authors="Ana Lee and Ben Kim", abstract="", sections=None, references=(), note=""):
    """A plain paper. `sections` maps headings to text; `note` is a line at the foot of page 1, such as a DOI."""
    sheets = [Sheet()]

    def sheet():
        if sheets[-1].y < 200:
            sheets.append(Sheet())
        return sheets[-1]

    for row in textwrap.wrap(title, 55):
        sheet().line(row, size=17, font="bold")
    sheet().line(authors, size=11, skip=10)
    if note:
        sheet().put(72, 60, note, size=8)
    for heading, text in {**({"Abstract": abstract} if abstract else {}), **(sections or {})}.items():
        sheet().heading(heading).paragraph(text)
    if references:
        sheet().heading("References")
    for entry in references:
        sheet().paragraph(entry, size=9, hanging=14, skip=3)
    return write_pdf(path, sheets)

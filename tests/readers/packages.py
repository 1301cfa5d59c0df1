"""Small files of the formats that are zipped XML."""

import io
import re
import zipfile

_ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
    for prefix in ("office", "style", "table", "text")
)


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def strict(content):
    """An Office file under the namespaces of Strict Open XML."""
    usual = rb"http://schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/"
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    return zipped(
        {n: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", part) for n, part in parts.items()}
    )


def opendocument(body, styles=""):
    content = (
        f"<office:document-content {_ODF}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body>{body}</office:body></office:document-content>"
    )
    return zipped({"content.xml": content})


def epub(*chapters, styles=""):
    """A book whose chapters are stored in the reverse of their order, after a list of contents."""
    names = [f"{len(chapters) - at}.xhtml" for at in range(len(chapters))]
    items = "".join(f'<item id="{name}" href="text/{name}"/>' for name in sorted(names))
    spine = "".join(f'<itemref idref="{name}"/>' for name in ["nav", *names])
    book = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        "<metadata><dc:title>Mills</dc:title><dc:creator>Ann Lee</dc:creator></metadata>"
        f'<manifest><item id="nav" href="nav.xhtml" properties="nav"/>{items}</manifest>'
        f"<spine>{spine}</spine></package>"
    )
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/b.opf"/></container>',
            "b/b.opf": book,
            "b/b.css": styles,
            "b/nav.xhtml": page.format("Contents"),
        }
        | {f"b/text/{n}": page.format(c) for n, c in zip(names, chapters, strict=True)}
    )

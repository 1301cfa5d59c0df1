"""How Neo4j Browser draws the graph."""

from gowdb.palette import EDGES, GREY, INK, THEMES, tint

_BLUE, _ORANGE, _GREEN, _PINK, _SKY, _, _INDIGO, _OLIVE = THEMES[:8]
_NODES = {
    "Corpus": ("name", _INDIGO),
    "Document": ("id", _ORANGE),
    "Sentence": ("text", _OLIVE),
    "Token": ("text", GREY),
    "Word": ("lemma", _SKY),
    "Lemma": ("text", _PINK),
    "Phrase": ("text", _BLUE),
    "Term": ("text", _PINK),
    "Form": ("text", GREY),
    "Entity": ("text", _GREEN),
}
_DIAMETER, _DOCUMENT_DIAMETER = 240, 310
"""Browser cuts a word that is wider than its node. These hold about 18 and 25 characters.

It shrinks a picture to fit but keeps its edges short, so large nodes with large type read best.
"""


def rules() -> dict[str, dict[str, str]]:
    """By selector: a caption and a colour for each label, and a colour for each edge kind."""
    rules = {"node": _node("<id>", GREY), "relationship": _edge("<type>", GREY, 3)}
    for label, (name, colour) in _NODES.items():
        rules[f"node.{label}"] = _node(f"{{{name}}}", colour)
    rules["node.Document"]["diameter"] = f"{_DOCUMENT_DIAMETER}px"
    rules["relationship.GOVERNS"] = _edge("{relation}", EDGES["dependency"], 5)
    for kind, colour in EDGES.items():
        rules[f"relationship.{kind.upper()}"] = _edge("{count}", colour, 5)
    return rules


def grass() -> str:
    """The rules as a file in GraSS, Browser's style language."""
    lines = []
    for selector, rule in rules().items():
        quoted = rule | {"caption": f'"{rule["caption"]}"'}
        lines += [f"{selector} {{", *(f"  {name}: {value};" for name, value in quoted.items()), "}"]
    return "\n".join(lines) + "\n"


def _node(caption: str, colour: str) -> dict[str, str]:
    return {
        "caption": caption,
        "diameter": f"{_DIAMETER}px",
        "font-size": "24px",
        "color": tint(colour, 0.35),
        "border-color": colour,
        "border-width": "2px",
        "text-color-internal": INK,
    }


def _edge(caption: str, colour: str, width: int) -> dict[str, str]:
    return {
        "caption": caption,
        "color": colour,
        "shaft-width": f"{width}px",
        "font-size": "14px",
        "padding": "3px",
        "text-color-external": INK,
        "text-color-internal": "#FFFFFF",
    }

"""How Neo4j Browser draws the graph, in its style language GraSS."""

from gowdb.views.palette import EDGES, GREY, INK, THEMES, tint

_BLUE, _ORANGE, _, _PINK, _SKY, _, _INDIGO, _OLIVE = THEMES[:8]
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
}
_DIAMETER, _DOCUMENT_DIAMETER = 130, 190
"""Browser cuts a word that is wider than its node. These hold about 20 and 30 characters."""


def grass() -> str:
    """The style sheet: a caption and a colour for each label, and a colour for each edge kind."""
    rules = {"node": _node("<id>", GREY), "relationship": _edge("<type>", GREY, 2)}
    for label, (name, colour) in _NODES.items():
        rules[f"node.{label}"] = _node(f"{{{name}}}", colour)
    rules["node.Document"]["diameter"] = f"{_DOCUMENT_DIAMETER}px"
    rules["relationship.GOVERNS"] = _edge("{relation}", EDGES["dependency"], 3)
    for kind, colour in EDGES.items():
        rules[f"relationship.{kind.upper()}"] = _edge("{count}", colour, 3)
    return "".join(
        f"{selector} {{\n" + "".join(f"  {k}: {v};\n" for k, v in rule.items()) + "}\n"
        for selector, rule in rules.items()
    )


def _node(caption: str, colour: str) -> dict[str, str]:
    return {
        "caption": f'"{caption}"',
        "diameter": f"{_DIAMETER}px",
        "font-size": "14px",
        "color": tint(colour, 0.35),
        "border-color": colour,
        "border-width": "2px",
        "text-color-internal": INK,
    }


def _edge(caption: str, colour: str, width: int) -> dict[str, str]:
    return {
        "caption": f'"{caption}"',
        "color": colour,
        "shaft-width": f"{width}px",
        "font-size": "11px",
        "padding": "3px",
        "text-color-external": INK,
        "text-color-internal": "#FFFFFF",
    }

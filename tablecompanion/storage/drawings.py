"""Vetting an SVG before Qt draws it. Qt loads files that an SVG names, and can be hung by references and dashes."""

import re
from typing import TYPE_CHECKING

from tablecompanion.core.base.refusal import PackFault

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

PNG = b"\x89PNG"
LARGEST = 200_000
MOST_SHAPES = 2000
DEEPEST = 30
_SVG = "{http://www.w3.org/2000/svg}"
_ALLOWED = {
    *("svg", "g", "defs", "style", "title", "desc", "metadata"),
    *("path", "circle", "ellipse", "rect", "line", "polygon", "polyline", "linearGradient", "radialGradient", "stop"),
}
_RISKY = re.compile(r"""url\(\s*['"]?\s*[^#\s'"]|@import|dasharray(?!\s*[:=]\s*['"]?none)|href\s*=|\\""", re.IGNORECASE)


def vetted(name: str, svg: bytes) -> bytes:
    """What is returned is written afresh from what was checked, so that Qt cannot read the file another way."""
    from xml.etree import ElementTree  # A launch does not wait for it.

    if len(svg) > LARGEST:
        raise PackFault(f"{name} is larger than {LARGEST // 1000} kB")
    if b"<!ENTITY" in svg.replace(b"\0", b""):  # UTF-16 has a zero beside each of these letters.
        raise PackFault(f"{name} declares XML entities, which a token may not")
    try:
        root = ElementTree.fromstring(svg)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise PackFault(f"{name} is not an SVG file: {error}") from None
    if root.tag.removeprefix(_SVG) != "svg":
        raise PackFault(f"{name} is not an SVG file")
    level = [root]
    for _ in range(DEEPEST):
        for node in level:
            _check(name, node)
        level = [child for node in level for child in node]
    if level or sum(1 for _ in root.iter()) > MOST_SHAPES:
        raise PackFault(f"{name} has more than {MOST_SHAPES} shapes, or nests them over {DEEPEST} deep")
    plain = ElementTree.tostring(root, encoding="unicode")
    if risky := _RISKY.search(plain):
        raise PackFault(f'{name} uses "{risky[0]}". A token may not use links or dashed lines')
    return plain.encode()


def _check(name: str, node: "Element") -> None:
    """Whatever belongs to a drawing program's own namespace is dropped."""
    node.tag = node.tag.removeprefix(_SVG)
    if node.tag not in _ALLOWED:
        raise PackFault(f"{name} uses <{node.tag}>. A token is made of plain shapes and gradients")
    node[:] = [child for child in node if child.tag.startswith(_SVG) or not child.tag.startswith("{")]
    node.attrib = {key: value for key, value in node.attrib.items() if not key.startswith("{") or key.endswith("}href")}

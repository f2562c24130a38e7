"""Works out an SVG's CSS and writes it on each element, since resvg knows only a little of it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2 import color4

from studio.media.svg.links import local_name

Declaration = tuple[str, list[Any], bool]  # a name, its value's tokens, and whether !important

_GEOMETRY = {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}
_COLOURS = {"fill", "stroke", "color", "stop-color", "flood-color", "background-color"}
_DRAWN = re.compile("fill|stroke|color|stop-|flood-|font|transform$|clip-path|mask|filter|opacity")
_LACKING = {
    "animation": "animation, which is drawn still",
    "animation-name": "animation, which is drawn still",
    **{
        name: f"the property {name}"
        for name in ("backdrop-filter", "text-shadow", "text-transform", "vector-effect", "d")
    },
}
_KNOWN_FUNCTION = re.compile(
    "url|rgba?|hsla?|matrix|translate|scale|rotate|skew[xy]|blur|drop-shadow|brightness|contrast"
    "|grayscale|hue-rotate|invert|opacity|saturate|sepia"
)


def _declarations(content: object) -> Iterator[Declaration]:
    for one in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if one.type == "declaration":
            yield (
                one.name if one.name.startswith("--") else one.lower_name,
                one.value,
                one.important,
            )


def _add_rules(matcher: Any, content: object, lacking: set[str]) -> None:
    for rule in tinycss2.parse_rule_list(content, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    if not selector.pseudo_element:
                        matcher.add_selector(selector, list(_declarations(rule.content)))
            except cssselect2.SelectorError:
                continue  # as in a browser
        elif rule.type == "at-rule":
            query = "".join(tinycss2.serialize(rule.prelude).lower().split())
            holds = re.fullmatch(r"all|(only)?screen|\(prefers-color-scheme:light\)", query)
            if rule.content and (rule.lower_at_keyword in ("layer", "supports") or holds):
                _add_rules(matcher, rule.content, lacking)
            elif rule.lower_at_keyword in ("font-face", "import") or "width" in query:
                lacking.add(f"an @{rule.lower_at_keyword} rule")


def _substituted(tokens: list[Any], variables: Mapping[str, list[Any]], depth: int = 0) -> str:
    """With var() and light-dark() resolved. Raises KeyError if a variable has no value."""
    pieces = []
    for token in tokens:
        if token.type != "function":
            pieces.append(token.serialize())
            continue
        commas = [i for i, argument in enumerate(token.arguments) if argument == ","]
        first, rest = token.arguments, None
        if commas:
            first, rest = token.arguments[: commas[0]], token.arguments[commas[0] + 1 :]
        if token.lower_name == "var":
            value = variables.get(tinycss2.serialize(first).strip(), rest)
            if value is None or depth > 16:
                raise KeyError(token)
            pieces.append(_substituted(value, variables, depth + 1))
        elif token.lower_name == "light-dark":
            pieces.append(_substituted(first, variables, depth))
        else:
            pieces.append(f"{token.name}({_substituted(token.arguments, variables, depth)})")
    return "".join(pieces).strip()


def _plain(name: str, value: str) -> str:
    """In the older syntax that resvg reads."""
    if name in _COLOURS:
        parsed = color4.parse_color(value)
        if isinstance(parsed, color4.Color) and parsed.space in ("srgb", "hsl", "hwb"):
            levels = (min(max(level or 0, 0), 1) for level in parsed.to("srgb"))
            return "#" + bytes(round(255 * level) for level in levels).hex()
    if name == "transform":
        value = re.sub(r"(?<=[\d.])(px|deg)\b", "", value)
        for function, form in (
            ("translateX", r"translate(\1)"),
            ("translateY", r"translate(0 \1)"),
            ("scaleX", r"scale(\1 1)"),
            ("scaleY", r"scale(1 \1)"),
        ):
            value = re.sub(rf"{function}\(([^()]*)\)", form, value)
    return value


def _resolve(
    element: Element, cascade: list[Declaration], variables: Mapping[str, Any], lacking: set[str]
) -> None:
    style: dict[str, str] = {}
    unknown: dict[str, str] = {}
    for name, tokens, _ in cascade:
        try:
            value = _plain(name, _substituted(tokens, variables))
        except KeyError:
            style.pop(name, None)
            continue
        functions = re.findall(r"([\w-]+)\(", re.sub(r"url\([^)]*\)", "", value.lower()))
        odd = [one for one in functions if not _KNOWN_FUNCTION.fullmatch(one)]
        if not odd:
            style[name] = value
        elif _DRAWN.match(name) or name in _GEOMETRY:
            unknown[name] = odd[0]
    # An earlier declaration of the same property is the author's own fallback.
    lacking.update(f"{one}() in CSS" for name, one in unknown.items() if name not in style)
    lacking.update(_LACKING[name] for name in _LACKING if style.get(name, "none") != "none")
    if local_name(element.tag) != "svg":
        element.attrib.update({name: style.pop(name) for name in _GEOMETRY & set(style)})
    element.set("style", ";".join(f"{n}:{v}" for n, v in style.items() if not n.startswith("--")))


def inline_styles(root: Element, lacking: set[str]) -> None:
    """Write the CSS into the elements. `lacking` gains each feature that cannot be drawn."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter():
        if local_name(sheet.tag) == "style":
            _add_rules(matcher, sheet.text or "", lacking)
            sheet.text = ""
    variables: dict[Element | None, Mapping[str, Any]] = {None: {}}
    cascades = []
    for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = node.etree_element
        cascade: list[Declaration] = [
            (name, tinycss2.parse_component_value_list(value), False)
            for name, value in element.items()
            if "var(" in value or (name in _COLOURS and "(" in value) or name == "vector-effect"
            if name != "style"
        ]
        cascade += [one for *_, declarations in matcher.match(node) for one in declarations]
        cascade += _declarations(element.get("style", ""))
        cascade.sort(key=lambda declaration: declaration[2])
        own = {name: tokens for name, tokens, _ in cascade if name.startswith("--")}
        inherited = variables[node.parent and node.parent.etree_element]
        variables[element] = {**inherited, **own} if own else inherited
        cascades.append((element, cascade))
    for element, cascade in cascades:  # only now, since selectors can ask about attributes
        if cascade:
            _resolve(element, cascade, variables[element], lacking)

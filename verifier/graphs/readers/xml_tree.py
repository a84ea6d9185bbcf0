"""XML as a tree whose tags have no namespace, since writers disagree on the namespaces."""

from collections.abc import Collection
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from strategies.errors import InputError, excerpt
from verifier.graphs.source import Misfit


def signature(root: str) -> str:
    """A pattern for XML that begins with this element, after any declarations and comments."""
    prolog = r"(?:\s+|<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE[^>\[]*(?:\[[^\]]*\])?\s*>)*+"
    return rf"{prolog}<(?:\w+:)?{root}[\s>/]"


def parse(text: str, root: str) -> Element:
    if "<!ENTITY" in text:
        raise InputError("XML entities are refused, since they can expand without limit")
    try:
        tree = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise Misfit(str(error)) from None
    own_namespace = tree.tag.rpartition("}")[0]
    for element in tree.iter():
        namespace, _, tag = element.tag.rpartition("}")
        # Another namespace adds colours, positions and the like.
        is_own = namespace == own_namespace or tag in ("graph", "node", "edge")
        element.tag = tag if is_own else "foreign"
    if tree.tag != root:
        raise Misfit(f"it begins with <{excerpt(tree.tag)}>, not with <{root}>")
    return tree


def require_children(parent: Element, known: Collection[str]) -> None:
    """An element that is passed over may hold a part of the board."""
    for child in parent:
        if child.tag not in known and child.tag != "foreign":
            raise Misfit(f"<{excerpt(child.tag)}> is not read inside <{parent.tag}>")


def required(element: Element, attribute: str) -> str:
    value = element.get(attribute)
    if value is None:
        raise Misfit(f"<{element.tag}> has no {attribute}")
    return value

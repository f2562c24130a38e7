"""Python counts a text in characters, and Qt in UTF-16, where an emoji is two."""


def _units(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def qt_position(text: str, index: int) -> int:
    return len(_units(text[:index])) // 2


def python_index(text: str, position: int) -> int:
    return len(_units(text)[: 2 * position].decode("utf-16-le", "surrogatepass"))

"""What a click lands on."""

from extract import Click

from ..objects.layout import Layout


def tool_at(layout: Layout, click: Click) -> int | None:
    """The index of the tool under a click."""
    for index, tool in enumerate(layout.tools):
        if tool.box.holds(click):
            return index
    return None

"""The one widget under every page, and the look that they share."""

from pmgames_widgets.screen.templates import render as render
from pmgames_widgets.screen.widget import Screen as Screen

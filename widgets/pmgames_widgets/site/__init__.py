"""`pmgames site`: the games, lessons and practice as static files, which run in the visitor's browser."""

from pmgames_widgets.site.build import BuiltSite, site

__all__ = ["BuiltSite", "site"]

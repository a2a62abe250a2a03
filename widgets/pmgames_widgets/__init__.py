"""Boards, figures and dashboards for pmgames."""

from pmgames_widgets.boards.board import Board

__all__ = ["Board"]

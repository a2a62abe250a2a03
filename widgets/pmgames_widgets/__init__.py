"""Boards, figures and dashboards for pmgames."""

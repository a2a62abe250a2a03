"""What the lesson notebooks show: predictions, experiments, exercises and practice."""

from pmgames_widgets.lessons.networks import Crashing, Delays, Network, Passes, Paths
from pmgames_widgets.lessons.questions import Exercise, Practice, Predict

__all__ = ["Crashing", "Delays", "Exercise", "Network", "Passes", "Paths", "Practice", "Predict"]

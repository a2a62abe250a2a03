"""One small SVG kit and one palette, by which results, boards and lessons draw."""

"""One board for every game. A game adds a folder with its `Face`, templates and style."""

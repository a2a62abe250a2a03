"""How each game looks. A game adds a folder with its `Face`, templates and style."""

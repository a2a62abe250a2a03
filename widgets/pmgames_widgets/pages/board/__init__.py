"""One board for every game: setting up, playing and stepping back."""

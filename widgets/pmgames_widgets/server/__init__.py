"""The launcher: Voila's kernels and front end, behind routes and pages of our own."""

"""The page of survey code slips."""

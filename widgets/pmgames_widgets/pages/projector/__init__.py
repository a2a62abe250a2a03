"""The page for the big screen."""

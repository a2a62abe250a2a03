"""The schedule explorer’s controls and views."""

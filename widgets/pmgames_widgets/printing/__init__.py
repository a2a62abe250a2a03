"""Paper kits, set by Typst from the same content and rules as the screens."""

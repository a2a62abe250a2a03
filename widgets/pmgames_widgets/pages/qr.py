from functools import lru_cache

from markupsafe import Markup


@lru_cache(maxsize=8)
def qr_code(address: str) -> Markup:
    import segno  # most students' pages never show one

    picture = segno.make(address, error="m", micro=False).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="cl-qr", lineclass=None
    )
    return Markup(picture.replace("<svg ", '<svg role="img" aria-label="QR code of the address" ', 1))

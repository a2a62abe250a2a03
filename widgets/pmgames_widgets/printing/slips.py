"""The codes on a sheet of slips, which pair a student's two survey forms."""

from pmgames.survey.codes import new_code

CODE_SLIPS = 72


def slip_codes() -> list[str]:
    codes: dict[str, None] = {}
    while len(codes) < CODE_SLIPS:
        codes[new_code()] = None
    return list(codes)

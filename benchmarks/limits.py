"""Give the command files that are past a limit or contrived to be slow, each under a cap of 2 GB (Linux only).

    python benchmarks/limits.py [WORD]

It prints the processor time, start-up included, the peak memory and the answer. WORD picks files by their names.
"""

import io
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import openpyxl

MB = 1_000_000
HEAD = b"id,name,duration\nA,Dig,1\n"
MAIN = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
TEXT_CELL = b'<c t="s"><v>0</v></c>'


def workbook(rows=b"", after=b"", texts=b"<si><t>x</t></si>", styles=()):
    plain, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    with zipfile.ZipFile(plain) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    head = b"".join(
        b"<row>%b</row>" % b"".join(b'<c t="str"><v>%b</v></c>' % cell for cell in line.split(b","))
        for line in HEAD.split()
    )
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%b"/></Types>' % kind
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", listed)
    parts["xl/worksheets/sheet1.xml"] = b"<worksheet %b><sheetData>%b</sheetData>%b</worksheet>" % (
        MAIN,
        head + rows,
        after,
    )
    parts["xl/sharedStrings.xml"] = b"<sst %b>%b</sst>" % (MAIN, texts)
    for end, more in styles:
        parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(end, more + end)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return packed.getvalue()


def numbered(pattern, copies):
    return b"".join(pattern % number for number in range(3, copies + 3))


FILES = {
    "blank lines.csv": lambda: HEAD + b"\n" * 49 * MB,
    "carriage returns.csv": lambda: HEAD + b"\r" * 49 * MB,
    "a million empty rows.csv": lambda: HEAD + (b"," * 40 + b"\n") * MB,
    "commas.csv": lambda: HEAD + b"," * 49 * MB,
    "rows of commas.csv": lambda: HEAD + (b"," * 16_000 + b"\n") * 3000,
    "rows of commas and spaces.csv": lambda: HEAD + (b", " * 16_000 + b"\n") * 1500,
    "one row over many lines.csv": lambda: HEAD + (b'"\n"' + b"," * 900_000) * 50,
    "quotes.csv": lambda: HEAD + b'"' * 49 * MB,
    "rows of quotes.csv": lambda: HEAD + (b'"' * 99 + b"\n") * 490_000,
    "short cells.csv": lambda: HEAD + (b"a," * 99 + b"a\n") * 245_000,
    "short rows.csv": lambda: HEAD + b"a,b,c\n" * MB,
    "words.csv": lambda: (b"a " * 99 + b"a\n") * 245_000,
    "lined-up words.csv": lambda: (b"a  " * 99 + b"a\n") * 160_000,
    "a cell of 20,000 spaces.csv": lambda: HEAD + b"B,a" + b" " * 20_000 + b"b,1\n",
    "cells of dashes.csv": lambda: (b"-" * 30_000 + b"x\n") * 1600,
    "cells of apostrophes.csv": lambda: HEAD + (b"B," + b"'" * 15_000 + b" " * 15_000 + b"x,1\n") * 1600,
    "piled accents.csv": lambda: HEAD + ("B,a" + "\u0301\u0316" * 16_000 + ",1\n").encode() * 700,
    "long dotted ids.csv": lambda: HEAD + numbered(b"%d" + b".1" * 200 + b",x,1\n", 99_000),
    "names of many words.csv": lambda: b"id name duration\n" + numbered(b"A%d " + b"ab " * 45 + b"1\n", 99_000),
    "high bytes.csv": lambda: bytes(range(128, 256)) * 380_000,
    "zip bomb.xlsx": lambda: workbook(after=b" " * 201 * MB),
    "empty tags.xlsx": lambda: workbook(after=b"<a/>" * 12 * MB),
    "nested tags.xlsx": lambda: workbook(after=b"<a>" * 12 * MB),
    "one long tag.xlsx": lambda: workbook(after=b'<a b="%b"/>' % (b"c" * 150 * MB)),
    "empty rows.xlsx": lambda: workbook(b"<row/>" * 8 * MB),
    "one row of empty cells.xlsx": lambda: workbook(b"<row>%b</row>" % (b"<c/>" * 12 * MB)),
    "empty cells.xlsx": lambda: workbook(b"<row>%b</row>" % (b"<c/>" * 1000) * 12_000),
    "too many cells.xlsx": lambda: workbook(b"<row>%b</row>" % (TEXT_CELL * 1000) * 5001),
    "far formatted cells.xlsx": lambda: workbook(numbered(b'<row><c r="XFD%d" s="0"/></row>', 200_000)),
    "far filled cells.xlsx": lambda: workbook(numbered(b'<row><c r="XFD%d"><v>1</v></c></row>', 200_000)),
    "a far row.xlsx": lambda: workbook(b'<row r="2000000000"><c><v>1</v></c></row>'),
    "many stored texts.xlsx": lambda: workbook(texts=b"<si><t>x</t></si>" * 10 * MB),
    "one huge stored text.xlsx": lambda: workbook(texts=b"<si><t>%b</t></si>" % (b"x" * 190 * MB)),
    "one text in every cell.xlsx": lambda: workbook(
        b"<row>%b</row>" % (TEXT_CELL * 10) * 20_000, texts=b"<si><t>%b</t></si>" % ("é" * 32_000).encode()
    ),
    "styles.xlsx": lambda: workbook(styles=[(b"</cellXfs>", b"<xf/>" * 5 * MB)]),
    "styles within the limit.xlsx": lambda: workbook(styles=[(b"</cellXfs>", b"<xf/>" * 190_000)]),
    "named styles.xlsx": lambda: workbook(
        styles=[
            (b"</cellStyleXfs>", b'<xf fontId="0" fillId="0" borderId="0" numFmtId="0"/>' * 50_003),
            (b"</cellStyles>", b"".join(b'<cellStyle name="s%d" xfId="%d"/>' % (n, n) for n in range(1, 50_000))),
        ]
    ),
    "nested lists.toml": lambda: b"a = " + b"[" * 100_000,
    "a dotted key.toml": lambda: b"a." * 100_000 + b"a = 1",
    "dotted keys.toml": lambda: numbered(b"k%d" + b".a" * 15 + b" = 1\n", 12_000),
    "a long list.toml": lambda: b"a = [" + b"1," * 2_400_000 + b"]",
    "tables.toml": lambda: numbered(b"[t%d]\n", 190_000),
    "blank lines.toml": lambda: b"\n" * 4_900_000 + b"a",
    "a long number.toml": lambda: b"a = " + b"1" * 4_900_000,
    "a long version.toml": lambda: b"format_version = 0x" + b"f" * 4_900_000,
    "escapes.toml": lambda: b'a = "' + b"\\n" * 2_400_000,
    "nested lists.json": lambda: b"[" * 4_900_000,
    "a long list.json": lambda: b"[" + b"[]," * 1_600_000 + b"1]",
    "a long number.json": lambda: b'{"format_version": ' + b"1" * 4_900_000 + b"}",
}
COMMANDS = {".csv": ["schedule"], ".xlsx": ["schedule"], ".toml": ["content", "check", "mawc"], ".json": ["replay"]}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def run(file):
    command = [sys.executable, "-m", "pmgames", *COMMANDS[file.suffix], file.name]
    with subprocess.Popen(
        command, cwd=file.parent, preexec_fn=cap, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as child:
        said = child.stdout.read().strip().splitlines() or ["Stopped after 30 s."]
        used = os.wait4(child.pid, 0)[2]
    answer = said[-1].removeprefix(f"pmgames: {file.name}")[:90]
    print(f"{file.name:32} {used.ru_utime + used.ru_stime:5.1f} s {used.ru_maxrss // 1024:5} MB  {answer}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, make in FILES.items():
            if "".join(sys.argv[1:]) in name:
                file = Path(folder, name)
                file.write_bytes(make())
                run(file)
                file.unlink()


if __name__ == "__main__":
    main()

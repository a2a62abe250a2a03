"""Count the short tables that are read as they were typed, in the encodings that older programs save.

    python benchmarks/encodings_read.py

Each language has four names, which make five tables: one with all four, and one with each name alone.
"""

from pmgames.errors import InputError
from pmgames.tables import Source

NAMES = {
    ("French", "cp1252"): ("BÉTON COULÉ", "Étude préalable", "Maçonnerie", "Réception des travaux"),
    ("Spanish", "cp1252"): ("Nº 2", "Excavación", "Diseño de baños", "Instalación eléctrica"),
    ("German", "cp1252"): ("Gerüst aufbauen", "Größe prüfen", "Wände mauern", "Übergabe"),
    ("Portuguese", "cp1252"): ("Fundações", "Demolição", "Instalação elétrica", "1ª demão"),
    ("Italian", "cp1252"): ("Attività preliminari", "Verifica qualità", "Caffè", "Lunedì"),
    ("Swedish", "cp1252"): ("Gräva grund", "Måla väggar", "Rördragning", "Överlämning"),
    ("Danish", "cp1252"): ("Støbe fundament", "Opsætning af vægge", "Måling", "Rørføring"),
    ("English", "cp1252"): ("Owner’s review", "Pour – phase 2", "Budget £500", "Slab 20 m²"),
    ("Polish", "cp1250"): ("Położyć płytę", "Ściany nośne", "Odbiór końcowy", "Wylać ławy"),
    ("Czech", "cp1250"): ("Výkop základů", "Zdění stěn", "Střecha", "Předání stavby"),
    ("Hungarian", "cp1250"): ("Tetőfedés", "Földmunka", "Fűtés szerelése", "Műszaki átadás"),
    ("Turkish", "cp1254"): ("Temel kazısı", "Çatı işleri", "İnşaat başlangıcı", "Doğrama montajı"),
    ("Lithuanian", "cp1257"): ("Pamatų įrengimas", "Sienų mūrijimas", "Žemės darbai", "Stogo dengimas ir šiltinimas"),
    ("Latvian", "cp1257"): ("Pamatu ierīkošana", "Sienu mūrēšana", "Jumta segšana", "Būvdarbu pieņemšana"),
    ("Russian", "cp1251"): ("Заливка фундамента", "Монтаж стен", "Кровля", "Сдача объекта"),
    ("Greek", "cp1253"): ("Εκσκαφή θεμελίων", "Τοιχοποιία", "Στέγη", "Παράδοση έργου"),
    ("Hebrew", "cp1255"): ("חפירת יסודות", "בניית קירות", "גג", "מסירת הפרויקט"),
    ("Arabic", "cp1256"): ("حفر الأساسات", "بناء الجدران", "السقف", "تسليم المشروع"),
    ("Thai", "cp874"): ("ขุดฐานราก", "ก่อผนัง", "มุงหลังคา", "ส่งมอบงาน"),
    ("Japanese", "cp932"): ("基礎工事", "壁を組み立てる", "屋根", "引き渡し"),
    ("Chinese", "gbk"): ("基础施工", "砌墙", "屋面工程", "竣工验收"),
    ("Traditional Chinese", "cp950"): ("基礎施工", "砌牆", "屋頂工程", "完工驗收"),
    ("Korean", "cp949"): ("기초 공사", "벽 쌓기", "지붕", "준공 검사"),
    ("French", "mac_roman"): ("Café crème", "Étude préalable", "Maçonnerie", "Réception des travaux"),
    ("German", "cp850"): ("Gerüst aufbauen", "Größe prüfen", "Wände mauern", "Übergabe"),
}


def table(names):
    return "id,name,duration\n" + "".join(f"{number},{name},3\n" for number, name in enumerate(names, start=1))


def read(text, encoding):
    try:
        return Source("plan.csv", text.replace("\n", "\r\n").encode(encoding)).text()
    except InputError as error:
        return str(error)


def main():
    for label, parts in (("four names", lambda names: [names]), ("one name", lambda names: zip(names))):
        tables = [(*key, table(part)) for key, names in NAMES.items() for part in parts(names)]
        missed = [(language, code, text) for language, code, text in tables if read(text, code) != text]
        print(f"Tables of {label}: {len(tables) - len(missed)} of {len(tables)} are right.")
        for language, code, text in missed:
            print(f"  {language} in {code}: {read(text, code).splitlines()[1:]}")


if __name__ == "__main__":
    main()

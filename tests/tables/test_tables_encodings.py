import pytest

from explorable.tables import read_table


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Größe", "Preis €"), "utf-8"),
        (("Größe", "Preis €"), "utf-16"),
        (("Größe", "Preis €"), "utf-16-le"),
        (("Größe", "Preis €"), "utf-16-be"),
        (("Größe", "Preis €"), "cp1252"),
        (("Precipitação", "Määrä"), "cp1252"),
        (("Рост", "Вес"), "cp1251"),
        (("身高", "体重"), "gbk"),
        (("身長", "体重"), "cp932"),
    ],
)
def test_names_and_numbers_survive_the_encoding(names, encoding):
    table = read_table((";".join(names) + "\r\n1,5;2\r\n2,5;7\r\n").encode(encoding))
    assert table.names == names
    assert table.select(names[:1], names[1]).x.tolist() == [[1.5], [2.5]]

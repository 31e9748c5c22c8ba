"""CSV files as people save them."""

import re

import pytest

from worked_examples.solve import forms
from worked_examples.solve.fields import FileOptions
from worked_examples.solve.reader import read_dataset

CLEAN = "size,ripe,eat\n1.5,True,yes\n2.25,False,no\n,True,yes\n1200,False,no\n3,True,yes\n"
X = [(1.5, True), (2.25, False), (None, True), (1200, False), (3, True)]
y = ["yes", "no", "yes", "no", "yes"]


@pytest.fixture
def read(tmp_path):
    def run(content, **how):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_dataset(str(path), FileOptions(**how))

    return run


VARIANTS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "spaces": CLEAN.replace(",", " , "),
    "title": "Fruit, week 3\n\n" + CLEAN,
    "padded title": "Fruit,,\n" + CLEAN,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "no header": CLEAN.split("\n", 1)[1],
    "letter case": CLEAN.replace("yes", "YES", 1).replace("no", "No", 1).replace("YES", "Yes"),
    "y for yes": CLEAN.replace("yes", "y", 1),
    "T and F": CLEAN.replace("True", "T", 2).replace("False", "f"),
    "question mark": CLEAN.replace("\n,", "\n?,"),
    "full-width digits": CLEAN.replace("2.25", "\uff12\uff0e\uff12\uff15"),
    "NA": CLEAN.replace("\n,", "\nNA,"),
    "aligned": CLEAN.replace("\n,", "\n?,").replace(",", "    "),
    "spaces alone": CLEAN.replace("\n,", "\n?,").replace(",", " "),
    "a commented header": "# " + CLEAN.replace("\n,", "\n?,").replace(",", " "),
    "single quotes": CLEAN.replace("yes", "'yes'").replace("2.25", "'2.25'"),
    "quotes and spaces": CLEAN.replace("True,", '"True" , '),
    "Markdown in prose": "My table:\n\n```\n|size|ripe|eat|\n|-:|:-:|---|\n"
    + "".join(f"|{line.replace(',', '|')}|\n" for line in CLEAN.splitlines()[1:])
    + "```\nThanks, all.\n",
    "units": "size,ripe,eat\n1.5 kg,T,yes\n2.25kg,F,no\n,T,yes\n1200 KG,F,no\n3 kg,T,yes\n",
    "row numbers": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_reads_like_the_clean_file(read, name):
    data = read(VARIANTS[name])
    assert (data.X, [label.lower() for label in data.y]) == (X, y)
    assert len(set(data.y)) == 2


def test_letter_case_cannot_change_which_label_is_plus_one(solve_text):
    words = solve_text("x,y\n1,yes\n2,no\n3,Yes\n4,Yes\n").words
    assert "Yes (3 rows) is +1 and no (1 row) is -1" in words


def test_case_can_be_kept_and_merging_is_reported(read):
    genes = "gene,y\nAa,1\naa,0\naa,0\n"
    assert "aa and Aa are taken as one" in " ".join(read(genes, keep_case=False).notes)
    assert read("sky,y\nsunny,1\nSunny,0\nSunny,0\nrain,1\n").X[0] == ("Sunny",)
    assert read(genes, keep_case=True).X == [("Aa",), ("aa",), ("aa",)]


def test_a_table_of_words_keeps_its_first_row(read):
    rows = "red,big,yes\nred,small,no\nblue,big,yes\n"
    assert read(rows).X == read("colour,size,eat\n" + rows).X
    assert len(read(rows).X) == 3


@pytest.mark.parametrize(
    ("content", "message", "remedy"),
    [
        (CLEAN.replace("2.25", "two"), r"row 2 \(line 3\), column size: 'two'", {"text": ["size"]}),
        ("a;y\n1,200;p\n3,400;q\n", "decimals or thousands", {"decimal": ","}),
        ("one,2,p\n3,4,q\n5,6,p\n", "names or data", {"header": True}),
        ("0,1,2\n3,4,1\n5,6,0\n", "names or data", {"header": False}),
        ("x,y\n1,caf\xe9\n2,th\xe9\n".encode("cp1252"), "--encoding", {"encoding": "cp1252"}),
        (CLEAN.encode("utf-16"), "--encoding", {"encoding": "utf-16"}),
        ("a,b,y\n5%,1,p\n0.1,2,q\n7%,1,p\n", "differ in their unit", {"ignore": ["a"]}),
        ("a,y\n$5,p\n\u20ac5,q\n$7,p\n", "differ in their unit", {"text": ["a"]}),
        ("a,y\n900K,p\n1.2M,q\n800K,p\n", "differ in their unit", {"text": ["a"]}),
        (
            "a,b,y\n1.5,1,p\n2.5,1,q\n3.o5,2,p\n4.5,2,q\n5.5,1,p\n6.5,2,q\n",
            "'3.o5' is not",
            {"ignore": ["a"]},
        ),
        ("zip,y\n02139,p\n10001,q\n", "values like 02139", {"text": ["zip"]}),
        ("a,y\n1,p\n-,q\n3,p\n", "--missing", {"missing": ["-"]}),
        ("a,y\n01/02/2024,p\n03/04/2024,q\n", "day or the month", {"dates": "mdy"}),
        ("a,y\n1h 5m,p\n2h 0m,q\n1h 5m,q\n0h 9m,p\n", "may have an order", {"text": ["a"]}),
        ('at,y\n"(1,2)",p\n"(2,3)",q\n"(3,1)",p\n', "one to a column", {"text": ["at"]}),
        ("Melon,a,y\n1,5,p\n2,3,q\n3,5,p\n4,1,q\n", "only number", {"feature": ["Melon"]}),
        ("d,y,n,y\nr,n,y,n\nd,y,y,n\nr,n,n,y\n", "--target c1", {"target": "c1"}),
        ("hue,x,y\na,1,2\na,2,1\nb,4,1\nb,3,2\nb,7,3\n", "--target hue", {"target": "hue"}),
        ("x,ill,weight\n1,p,2\n2,q,1\n3,p,1\n4,q,3\n", "--weights weight", {"weights": "weight"}),
    ],
)
def test_an_ambiguous_file_gets_a_message_and_an_option(read, content, message, remedy):
    with pytest.raises(ValueError) as refusal:
        read(content)
    assert re.search(
        message, " ".join([str(refusal.value), *getattr(refusal.value, "details", ())])
    )
    assert len(read(content, **remedy).y) >= 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no table found"),
        ("a,b\n", "only one row"),
        (CLEAN + "4,True\n", "line 7 has 2 cells"),
        (CLEAN + "4,True,no,5\n", "line 7 has 4 cells"),
        (CLEAN.replace("1200", "1e999"), "infinite"),
        (CLEAN.replace("False,no", 'False,"no', 1), "quote is left open"),
        ("id,x,y\n1,5,0\n2,3,1\n3,4,1\nTotal,12,2\n", "line 5 sums up"),
        ("a,a,y\n1,2,p\n3,4,q\n", "two columns are named a"),
    ],
)
def test_a_broken_file_is_explained(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(forms, "MAX_CHARACTERS", 20)
    with pytest.raises(ValueError, match="over the limit"):
        read(CLEAN)


@pytest.mark.parametrize(
    "dates",
    [
        "2024-01-08 2024-02-13 2024-03-01",
        "08/01/2024 13/02/2024 01/03/2024",
        "1/8/24 2/13/24 3/1/24",
        "8.1.2024 13.2.2024 1.3.2024",
        "8-Jan-2024 2024/02/13 1-March-2024",
    ],
)
def test_dates_count_days_however_they_are_spelled(read, dates):
    table = "day,y\n" + "".join(f"{date},{label}\n" for date, label in zip(dates.split(), "pqp"))
    assert read(table).X == [(0,), (36,), (53,)]  # 2024 is a leap year


@pytest.mark.parametrize(
    ("table", "features"),
    [
        ("x,y\n0,a\n1,a\n2,b\n3,b\n4,a\n", ["x"]),
        ("x1,x2,y\n1,5,a\n2,3,a\n3,6,b\n4,1,b\n5,4,a\n", ["x1", "x2"]),
        ("hours,sleep,pass\n1,5,no\n2,3,no\n3,6,yes\n4,1,no\n5,4,yes\n", ["hours", "sleep"]),
        ("Day,sky,play\nD1,sun,no\nD2,sun,no\nD3,rain,yes\nD4,sun,yes\n", ["sky"]),
        ("PassengerId,age,survived\n7,22,0\n12,38,1\n31,26,1\n40,35,0\n", ["age"]),
        ("\u7f16\u53f7,a,b\n1,p,u\n2,q,u\n3,p,v\n4,q,v\n", ["a"]),
        (
            "Class,Age,Survived\n1st,adult,yes\n2nd,adult,no\nCrew,child,no\n1st,adult,no\n",
            ["Class", "Age"],
        ),
        (
            "age,weight,buys\n<=30,61,no\n31...40,75,yes\n>40,80,yes\n<=30,55,no\n",
            ["age", "weight"],
        ),
        ("".join(f"{n},{n % 7},{n // 20}\n" for n in range(1, 41)), ["c2"]),
    ],
)
def test_a_plain_table_is_not_asked_about(read, table, features):
    assert read(table).X.columns == features

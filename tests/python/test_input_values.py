"""The SQL that reads numbers and times from text, against Python's own formatting."""

from datetime import date, datetime, timedelta

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from building import build

EXPRESSIONS = {
    "mdy": "time_in('text', 'mdy')",
    "dmy": "time_in('text', 'dmy')",
    "offset": "offset_in('text')",
    "month": "month_in('text')",
    "point": "number_in('text', 'point')",
    "comma": "number_in('text', 'comma')",
    "id": "clean_id('text')",
    "text": "clean_text('text')",
    "label": "clean_label('text')",
    "money": "clean_money('text')",
}
DATES = ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d-%b-%Y", "%d-%b-%y", "%d%b%Y", "%A, %B %d, %Y"]
DATES_BY_ORDER = {
    "mdy": ["%m/%d/%Y", "%-m/%-d/%Y", "%-m/%-d/%y", "%m-%d-%Y", "%b %-d %Y", *DATES],
    "dmy": ["%d/%m/%Y", "%d.%m.%Y", "%-d.%-m.%y", "%d-%m-%y", "%-d %B %Y", *DATES],
}
CLOCKS = [
    " %H:%M", " %-H:%M", " %H:%M:%S", "T%H:%M:%S.000", "T%H:%M:%SZ", "T%H:%M:%S-05:00", " %H%M",
    " %H:%M:%S.0000000 +0100", " %-I:%M %p", "  %I:%M:%S %p", " %-I:%M%P", ", %-I:%M\u202f%p",
]  # fmt: skip


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    inline = " ".join(f"@@{{{{ {macro} }}}}" for macro in EXPRESSIONS.values())
    log = build(tmp_path_factory.mktemp("values"), "--inline", inline, command="compile -q").log
    compiled = dict(zip(EXPRESSIONS, log.split("@@")[1:], strict=True))
    connection = duckdb.connect()

    def read(name, *texts):
        query = f"select {compiled[name]} from (select unnest(?::text[]) as text)"
        return [row[0] for row in connection.execute(query, [list(texts)]).fetchall()]

    return read


@given(
    minutes=st.integers(0, 30 * 525_600),
    hour=st.sampled_from([0, 1, 11, 12, 13, 23]),
    order=st.sampled_from(["mdy", "dmy"]),
)
def test_a_time_is_read_back_however_it_was_written(read, minutes, hour, order):
    time = (datetime(2000, 1, 1) + timedelta(minutes=minutes)).replace(hour=hour)
    days = DATES_BY_ORDER[order]
    texts = [time.strftime(day + clock) for day in days for clock in CLOCKS]
    texts.append(f"{(time - datetime(1899, 12, 30)) / timedelta(days=1):.8f}")
    assert dict(zip(texts, read(order, *texts), strict=True)) == dict.fromkeys(texts, time)
    assert set(read(order, *map(time.strftime, days))) == {time.replace(hour=0, minute=0)}


def test_what_is_not_a_time_is_null(read):
    texts = ["13/13/2021", "2021-02-30", "soon", "14:05", "2021", "3/14/2021 25:61", "epoch", "12"]
    assert read("mdy", *texts) == [None] * len(texts)


def test_offsets_are_minutes_ahead_of_utc(read):
    ends = ["Z", "-05:00", "+0530", "+01", " UTC", ""]
    assert read("offset", *(f"2021-03-14 14:05:00{end}" for end in ends), "2021-03-14") == [
        0, -300, 330, 60, 0, None, None,
    ]  # fmt: skip


def test_months_are_read_in_any_spelling(read):
    texts = ["2021-03", "202103", "2021 M03", "3/2021", "Mar-21", "March 2021", "2021-03-31"]
    texts += ["03/01/2021", "01/03/2021", "31.03.2021", "44256"]
    assert [month.date() for month in read("month", *texts)] == [date(2021, 3, 1)] * len(texts)


@given(cents=st.integers(-(10**11), 10**11))
def test_an_amount_is_read_back_however_it_was_written(read, cents):
    size, sign = abs(cents) / 100, "-" * (cents < 0)
    texts = [f"{sign}{size:.2f}", f"{sign}${size:,.2f}", f"$ {sign}{size:,.2f} "]
    texts += [f"{size:,.2f}{sign} €", f"{sign}{size:,.2f}".replace(",", "\u00a0")]
    texts += [f"(${size:,.2f})", f"{size:,.2f} CR", f"\u2212{size:.2f}"] * (cents < 0)
    swapped = [text.translate(str.maketrans(".,", ",.")) for text in texts]
    assert read("point", *texts) == read("comma", *swapped) == [cents / 100] * len(texts)


def test_a_number_is_read_by_the_wrong_mark_only_when_it_could_be_either(read):
    texts = ["1,234", "1.234", "12,5", "12.5", "0,125", "1,234,567", "1,2,3", "5 mg", "$ -"]
    assert read("point", *texts) == [1234, 1.234, None, 12.5, None, 1234567, None, None, 0]
    assert read("comma", *texts) == [1.234, 1234, 12.5, None, 0.125, None, None, None, 0]


def test_ids_lose_what_a_spreadsheet_added_and_nothing_else(read):
    texts = ["123.0", " 00123 ", '="00123"', "'00123", "12.30", "A1.0", "NULL", "1.23E+11"]
    assert read("id", *texts) == [
        "123",
        "00123",
        "00123",
        "00123",
        "12.30",
        "A1.0",
        None,
        texts[-1],
    ]


def test_what_exports_write_for_nothing_is_blank_but_a_failed_lookup_is_not_a_blank_amount(read):
    assert read("text", ".A", "._", "\0", "#N/A", ".5") == [None, None, None, None, ".5"]
    assert read("label", "Null", "\0", "NA") == [None, None, "NA"]
    assert read("money", "NULL", "#N/A") == [None, "#N/A"]

"""Game files, however they were saved."""

import io
import json
from itertools import islice
from types import SimpleNamespace

import pytest

from any_input import from_standard_input, read_seeds, record_from_text
from cardcapture.errors import InputError
from cardcapture.formats import card_label, read_games
from cardcapture.formats.reading import source
from cardcapture.game import PRESETS, new_game
from known import CASES

TYPED = CASES / "typed"
CLEAN = (TYPED / "table-clean.txt").read_text()
PIPS = (TYPED / "table-pips.txt").read_text(encoding="utf-8")
PRETTY = (TYPED / "table-pretty.json").read_text(encoding="utf-8-sig")
TABLE = record_from_text(CLEAN)


@pytest.fixture
def read(tmp_path):
    def read_saved(content):
        path = tmp_path / "game"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_games(path))

    return read_saved


@pytest.mark.parametrize("path", sorted(TYPED.glob("table-*")), ids=lambda path: path.name)
def test_typed_tables_are_the_clean_one(path):
    assert list(read_games(path)) == [TABLE]
    assert TABLE.start.view().discard == ("2C", "3D", "4D", "8D", "3H", "4H", "5H", "X1")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bad-card-twice.txt", ", line 5: 7H is named twice"),
        ("bad-cards-in-title.txt", ", line 1: .* would change the game.* 'lost: 2s 4s'"),
        ("bad-option-as-title.txt", ", line 1: .* would change the game.* 'rules: mars,joker=in-hand'"),
        ("bad-seeds-rows-as-title.csv", ", line 1: 'Monday,5' holds what may be a seed"),
        ("bad-seeds-unquoted-rules.csv", ", line 2: 'joker=in-hand' in the column 'note' .* Put quotes round"),
        ("bad-empty.txt", ": no seed and no cards"),
        ("bad-misspelt-key.txt", ", line 4: unknown key 'dicard': did you mean 'discard'"),
        ("bad-no-enemy-count.txt", ", line 1: enemy_count is needed"),
        ("bad-short-pack.txt", ", line 2: enemy_order is missing KS AS"),
        ("bad-seeds-lost-digits.csv", r", line 2: '9.0072E\+15' has lost digits"),
    ],
)
def test_bad_samples_name_file_line_and_cause(name, message):
    with pytest.raises(InputError, match=name + message):
        list(read_games(TYPED / name))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends(read, encoding, newline):
    for text in (PIPS, PRETTY):
        assert read(text.replace("\n", newline).encode(encoding)) == [TABLE]


@pytest.mark.parametrize(
    "content",
    [
        f"Partie très dure\n{CLEAN}".encode("cp1252"),
        f"My game: Tuesday evening\n=====\n\n{CLEAN}",
        f"Hand from the pub\n2026-12-25\n{CLEAN}",
        CLEAN.replace("\n", "  # a note: 5C\n\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(": ", "\t=\t").upper(),
        CLEAN.replace("enemy_count", "Enemy count"),
        CLEAN.replace("8D ", "8D\n    "),
        CLEAN + "lost:\nphase:\nline:\n",
        "\n".join(reversed(CLEAN.splitlines())),
        f"Game: Monsters from Mars\n{CLEAN}",
        "".join(f"{number}. **{row.replace(':', ':**')}\n" for number, row in enumerate(CLEAN.splitlines(), 1)),
        "key,value,\n" + CLEAN.replace(": ", ",").replace("\n", ",\n") + ",,\n",
        CLEAN.replace(": ", " ").replace(" ", "\t") + "lost\t\n",
        "| key | value |\n|---|---|\n" + "".join(f"| {row.replace(':', ' |')} |\n" for row in CLEAN.splitlines()),
        f"My game\n{PRETTY}",
        f"[{PRETTY}]",
        f"```json\n{PRETTY}\n```",
        f"```\n{CLEAN}```\n",
        f"// a note\n{PRETTY}\n# another",
        PRETTY.replace(" ", "\u00a0"),
        PRETTY.replace('"row"', '"Row"').replace("7,", '"7",').replace("34", "34.0"),
    ],
    ids=range(22),
)
def test_untidy_files(read, content):
    assert read(content) == [TABLE]


@pytest.mark.parametrize(
    "content",
    ['{"seed": 1}\n\n{"seed": 2}\n', '[{"seed": 1},\n{"seed": 2}]', "[1, 2]", "seed: 1\n---\nseed: 2\n---\n", "1\n2"],
)
def test_several_games(read, content):
    assert [record.start.seed for record in read(content)] == [1, 2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"sead: 7\n{CLEAN[8:]}", "line 1: unknown key 'sead': did you mean 'seed'"),
        (f"seed 7\n{CLEAN[8:]}", "line 1: 'seed 7' would change the game.* 'seed: 7'"),
        (f"2C 3C\n{CLEAN}", "line 1: '2C 3C' has no key"),
        (CLEAN.replace("hand:", "hand"), "line 3: 'hand 2D 2H 3C 3S' would change the game.* 'hand: "),
        ("seed: 1\nretreat 8D with 4C", "line 2: .* put `line:` above"),
        (PRETTY.replace('"KS"', '"7H"'), "line 25: 7H is named twice"),
        ('{"seed": 1}\n{"seed": 1,\n"seed": 2}', "line 3: the key 'seed' is repeated"),
        ('{"seed": 1, "SEED": 2}', "the key 'seed' is repeated"),
        ('{"seed": 1}\n{"seed": 2,,}\n', "line 2: bad JSON at ',}'"),
        ('{"seed": 1,}', "remove the comma"),
        ('{"row": ["7H" ,\n]}', "remove the comma"),
        (CLEAN.replace("2D", "?"), "an unknown card cannot be written"),
        (CLEAN.replace("2D", "2?"), "a suit sign was lost"),
        ("Seed 42, mars rules: winnable\n", "line 1: .* is for people, .* --json"),
        ('Hidden game "Mine", guide rules\n\nRow  7H 8H', "line 1: .* is for people"),
        ('{"format": 1, "seed": 1, "jokers": 0}', "jokers is an option.* 'rules: mars,jokers=0'"),
        ("captured: first\nseed: 1", "'shuffle: mulberry32,captured=first'"),
        ("seed: 1\nline:\n42", "line 3: round 1: '42' is no step"),
        ("{'seed': 1}", "use straight double quotes"),
        ('{"seed": 1', "cut short"),
        ('[{"seed": 1}', "cut short"),
        ('{"seed": 1} oops', "'oops' is not a game"),
        ('{"seed": 9.0072e15}', "lost digits"),
        ('{"seed": true}', "true is not a seed"),
        ("[]", "no seed and no cards"),
        ("{}", "no seed and no cards"),
        (b"PK\x03\x04", "workbook.*: save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_faults_in_a_file(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("blank_lines", [0, 1])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Привет", "utf-8"), ("ÉÀÇ", "utf-8"), ("ÉÀÇ", "cp1252"), ("日本語", "utf-16-le"), ("a\u00a0😀", "utf-8")],
)
def test_a_short_file_keeps_its_letters(read, name, encoding, blank_lines):
    for text in (f"seed,name\n1,{name}\n", f"name: {name}\nseed: 1\n", f'{{"seed": 1, "name": "{name}"}}\n'):
        assert [record.name for record in read((text + "\n" * blank_lines).encode(encoding))] == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_short_table_that_is_dense_with_suit_signs(read, encoding):
    for seed in range(60):
        view = new_game(seed, PRESETS["guide"]).view()
        row, hand = (" ".join(map(card_label, cards)) for cards in (view.row, view.hand))
        text = f"row: {row}\nhand: {hand}\nenemy_count: 36\n"
        assert [record.start.view().row for record in read(text.encode(encoding))] == [view.row]


@pytest.mark.parametrize("sample_bytes", range(4096, 4108))
def test_the_encoding_is_told_from_a_sample_that_ends_inside_a_character(read, monkeypatch, sample_bytes):
    monkeypatch.setattr(source, "_SAMPLE_BYTES", sample_bytes)
    assert read("# ♥♦♣\n" * 400 + PIPS) == [TABLE]


@pytest.mark.parametrize(("name", "message"), [("absent", "no such file"), (".", "folder"), ("a\0b", "no such file")])
def test_unreadable_paths(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        next(read_games(f"{tmp_path}/{name}"))


def feed_without_end(monkeypatch, start, piece):
    """Standard input that goes on for ever, and fails the test if over a few megabytes of it are read."""

    class Endless(io.BytesIO):
        def readinto(self, buffer):
            size = super().readinto(buffer)
            assert size, "the reader did not stop"
            return size

    stream = Endless((start + piece * (4_000_000 // len(piece))).encode())
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=stream))


@pytest.mark.parametrize(
    ("start", "piece"),
    [("", "7\n"), ("day,seed\n", "1,7\n"), ("", '{"seed": 7}\n'), ("[", '{"seed": 7},'), ("", "seed: 7\n---\n")],
)
@pytest.mark.parametrize("reader", [read_games, read_seeds])
def test_every_format_streams(monkeypatch, start, piece, reader):
    feed_without_end(monkeypatch, start, piece)
    assert len(list(islice(reader("-"), 3))) == 3


@pytest.mark.parametrize(
    ("start", "piece", "message"),
    [
        ("", "7", "over the limit"),
        ("row: ", "7H ", "over the limit"),
        ("row:\n", "7H " * 100 + "\n", "over the limit"),
        ('{"row": [', '"7H",\n', "over the limit"),
        ('{"row": ', "[", "nested too deeply"),
        ("", "[", "nested"),
        ('{"seed": ', "1", "thousands of digits"),
        ("", "words\n", "no seed and no game in 1,000 lines"),
    ],
)
def test_limits_stop_the_reader(monkeypatch, start, piece, message):
    feed_without_end(monkeypatch, start, piece)
    with pytest.raises(InputError, match=message):
        list(read_games("-"))


def test_lines_are_counted_across_chunks(read):
    with pytest.raises(InputError, match="line 302: unknown key"):
        read((json.dumps({"seed": 1}) + " " * 500 + "\n") * 301 + '{"sead": 1}')


def test_one_line_of_json_may_be_longer_than_any_game(monkeypatch):
    monkeypatch.setattr(source, "MAX_GAME_CHARACTERS", 7)  # so that its parts end inside every kind of token
    games = json.dumps([{"seed": seed, "name": "a b"} if seed % 2 else seed for seed in range(995, 1025)])
    assert [each.seed for each in from_standard_input(read_seeds, games.encode())] == [995, 996, 997, 998, 999]


def test_standard_input_is_left_open(monkeypatch):
    monkeypatch.setattr("sys.stdin", stdin := io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"5\n"))))
    assert [each.seed for each in read_seeds("-")] == [5]
    assert not stdin.closed


def test_a_long_run_of_one_character_is_read(read):
    """A pattern that takes quadratic time would need an hour for either."""
    name = f"a{' ' * 900_000}b"
    assert [record.name for record in read(f"name: {name}\nseed: 1\n")] == [name]
    with pytest.raises(InputError, match="is not a card"):
        read(f"seed: 1\nline:\n4D takes 5D{'x' * 900_000}")

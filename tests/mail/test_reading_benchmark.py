import pytest
import typer

from benchmarks.reading import main


def add(folder, name, body, expected):
    for part, text in (("emails", body), ("trimmed", expected)):
        (folder / part).mkdir(exist_ok=True)
        (folder / part / name).write_text(text, "utf-8")


def test_lost_words_are_counted_apart_from_extra_ones(tmp_path, capsys):
    add(tmp_path, "same.html", "<p>Sí,<br>azul</p><blockquote>¿Azul?</blockquote>", "Sí, azul")
    add(tmp_path, "extra.txt", "Yes.\nMara", "Yes.")
    add(tmp_path, "lost.txt", "Yes.\n-- \nMara", "Yes.\nMara")
    main(tmp_path)
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()] == [
        "extra.txt 0 lost 1 extra",
        "lost.txt 1 lost 0 extra",
        "1 of 3 (33%) have the expected new text.",
        "1 of 3 lose an expected word.",
    ]


def test_a_folder_that_cannot_be_scored_is_refused(tmp_path):
    with pytest.raises(typer.BadParameter, match="no samples"):
        main(tmp_path)
    add(tmp_path, "one.txt", "Yes.", "Yes.")
    (tmp_path / "trimmed" / "one.txt").unlink()
    with pytest.raises(typer.BadParameter, match=r"lacks one\.txt"):
        main(tmp_path)

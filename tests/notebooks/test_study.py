"""The manual's study of the addresses gives the figures that it shows."""

from tests.manual import STUDY, new_shell, run_examples


def test_the_study_prints_what_is_shown(cli, db, tmp_path, monkeypatch, caplog):
    run_examples(STUDY, new_shell(cli, tmp_path, monkeypatch, caplog), db)
    assert (tmp_path / "subjects.png").stat().st_size > 10_000

import os

from services.runtime.files import check_writable, write_atomically


def test_a_killed_writer_s_draft_is_removed_but_not_a_living_one_s(tmp_path):
    for name in (".draft-old", ".draft-new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "index").write_bytes(b"half")
    os.utime(tmp_path / ".draft-old", (0, 0))
    write_atomically(tmp_path / "index", b"whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".draft-new", "index"]


def test_checking_a_folder_leaves_nothing_in_it(tmp_path):
    check_writable(tmp_path / "new")
    assert list((tmp_path / "new").iterdir()) == []

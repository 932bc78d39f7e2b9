"""The charts' script is the same from the cache, and a home that cannot be written does no harm."""

import vl_convert

from costvar.report import vega


def test_it_is_bundled_once_and_needs_no_cache(tmp_path, monkeypatch):
    bundles = iter(["first \N{MINUS SIGN}\r\n", "second"])
    monkeypatch.setattr(vl_convert, "javascript_bundle", lambda _: next(bundles))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert vega.script() == vega.script() == "first \N{MINUS SIGN}\r\n"

    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert vega.script() == "second"

import codecs

import chardet
import pytest

from rocviewer.errors import InputError
from rocviewer.tables.text import encoding

HEADS = ["label,score", "Größe,µg/l", "état;durée", "判定,得点", "wynik,żółć", "a\x1b[0m,~{b", ""]


@pytest.mark.parametrize("legacy", ["cp1252", "cp1250", "cp932", "gbk", "cp949"])
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "legacy"])
def test_the_inner_call_reads_text_as_chardets_public_one_does(monkeypatch, legacy, saved_as):
    monkeypatch.setattr(encoding, "code_page", lambda: legacy)
    allowed = ["ascii", "utf-8", "utf-8-sig", "utf-16", legacy]
    for head in HEADS:
        text = f"{head}\n1,0.5\n0,0.25\n"
        content = text.encode(legacy if saved_as == "legacy" else saved_as, "replace")
        public = chardet.detect(content, include_encodings=allowed, no_match_encoding=legacy)
        if public["encoding"] is None:
            with pytest.raises(InputError, match="not text"):
                encoding.find_encoding("made-up.csv", content)
            continue
        name = codecs.lookup(public["encoding"]).name
        wanted = {"ascii": "utf-8"}.get(name, name if name in allowed else legacy)
        assert encoding.find_encoding("made-up.csv", content) == wanted

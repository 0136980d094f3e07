import gettext

import polib
import pytest
from django.core.management import CommandError, call_command

from insurgency.translation import audit
from insurgency.translation.catalogues import compile_catalogues
from insurgency.translation.extraction import messages_under


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    return write_file


def findings(check, folder):
    return {entry.msgid: entry.comment for entry in check(messages_under([folder]), folder / "de")}


def test_catalogues_are_merged_and_compiled_again_when_one_changes(tmp_path, write):
    def german():
        compile_catalogues(tmp_path / "cache", tmp_path)
        with (tmp_path / "cache/locale/de/LC_MESSAGES/django.mo").open("rb") as file:
            return gettext.GNUTranslations(file)

    write("de/a.po", 'msgid "cell"\nmsgid_plural "cells"\nmsgstr[0] "Zelle"\nmsgstr[1] "Zellen"\n')
    write("de/b.po", 'msgctxt "side"\nmsgid "Watchers"\nmsgstr "Wächter"\n')
    assert german().ngettext("cell", "cells", 2) == "Zellen"
    write("de/b.po", 'msgctxt "side"\nmsgid "Watchers"\nmsgstr "Wärter"\n')
    assert german().pgettext("side", "Watchers") == "Wärter"


def test_every_way_of_marking_a_message_is_found(tmp_path, write):
    write(
        "views.py",
        "from django.utils.translation import gettext_lazy as say\n"
        "say('renamed'); _('two ' 'parts'); gettext_noop('later'); _(variable)\n"
        "translation.npgettext_lazy('map', 'one', 'many', 2)\n",
    )
    write(
        "templates/page.html",
        "gettext('prose') {% translate 'tag' context 'menu' %} {% include 'x' with a=_('5% off') %}\n"
        "{% blocktranslate trimmed count n=3 %}\n It's {{ n }}\n cell {% plural %}{{ n }} cells"
        "{% endblocktranslate %}{% comment %}{% translate 'hidden' %}{% endcomment %}",
    )
    found = messages_under([tmp_path])
    assert {(each.msgctxt or "", each.msgid, each.msgid_plural) for each in found} == {
        ("", "renamed", ""),
        ("", "two parts", ""),
        ("", "later", ""),
        ("map", "one", "many"),
        ("menu", "tag", ""),
        ("", "5%% off", ""),
        ("", "It's %(n)s cell", "%(n)s cells"),
    }


@pytest.mark.parametrize(
    ("original", "translation", "sound"),
    [
        ("%(a)s of %(b)d", "%(b)d von %(a)s", True),
        ("%(tribe)s", "%(stamm)s", False),
        ("%(n)s%% sure", "%(n)s % sicher", False),
        ("Half, 50%", "Die Hälfte, 50 %", True),
        ("{tribe} rises", "Aufstand", False),
    ],
)
def test_a_translation_must_keep_the_placeholders(tmp_path, write, original, translation, sound):
    write("views.py", f"_({original!r})")
    write("de/a.po", f'msgid "{original}"\nmsgstr "{translation}"\n')
    assert (not findings(audit.untranslated, tmp_path)) == sound


def test_empty_and_fuzzy_entries_and_f_strings_count_as_untranslated(tmp_path, write):
    write("views.py", "_('empty'); _('fuzzy'); _('done'); _(f'{x}')")
    write("de/a.po", 'msgid "empty"\nmsgstr ""\n\n#, fuzzy\nmsgid "fuzzy"\nmsgstr "x"\n')
    write("de/b.po", 'msgid "done"\nmsgstr "fertig"\n')
    assert set(findings(audit.untranslated, tmp_path)) == {"empty", "fuzzy", "_(f'{x}')"}


def test_entries_that_are_gone_or_repeated_are_unused(tmp_path, write):
    write("views.py", "_('twice'); _('once')")
    write("de/a.po", 'msgid "twice"\nmsgstr "a"\n\nmsgid "gone"\nmsgstr "b"\n')
    write("de/b.po", 'msgid "twice"\nmsgstr "c"\n\nmsgid "once"\nmsgstr "d"\n')
    assert set(findings(audit.unused, tmp_path)) == {"gone", "twice"}


def test_the_command_prints_entries_to_fill_in_and_fails(tmp_path, write, capsys):
    write("views.py", """_('A "new"\\nline')""")
    with pytest.raises(CommandError, match="To translate: 1"):
        call_command("untranslated", tmp_path)
    assert [entry.msgid for entry in polib.pofile(capsys.readouterr().out)] == ['A "new"\nline']

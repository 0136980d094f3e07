from typing import Any

from django.db import migrations, models


def spare_those_who_have_played(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("tribes", "Account").objects.using(schema_editor.connection.alias)
    # Only the last release noted who had planned, and only in a browser, so a finished round counts too.
    veterans = models.Q(seats__role__in=["gm", "player"], seats__campaign__round_number__gt=1)
    accounts.filter(models.Q(was_welcomed=True) | veterans).update(was_welcomed=True, wants_tips=False)


class Migration(migrations.Migration):
    dependencies = [("tribes", "0009_leaders_and_absence")]

    operations = [
        migrations.RenameField("account", "has_planned", "was_welcomed"),
        migrations.AddField("account", "wants_tips", models.BooleanField(default=True)),
        migrations.RunPython(spare_those_who_have_played, migrations.RunPython.noop),
    ]

from typing import Any

from django.db import migrations, models


def spare_those_who_have_played(apps: Any, schema_editor: Any) -> None:
    accounts = apps.get_model("tribes", "Account").objects.using(schema_editor.connection.alias)
    accounts.filter(was_welcomed=True).update(wants_tips=False)


class Migration(migrations.Migration):
    dependencies = [("tribes", "0009_leaders_and_absence")]

    operations = [
        migrations.RenameField("account", "has_planned", "was_welcomed"),
        migrations.AddField("account", "wants_tips", models.BooleanField(default=True)),
        migrations.RunPython(spare_those_who_have_played, migrations.RunPython.noop),
    ]

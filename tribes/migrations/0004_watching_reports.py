from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def catch_up(apps: StateApps, schema_editor: object) -> None:
    """Nobody is told again of the rounds that they have played."""
    campaign = apps.get_model("tribes", "Campaign").objects.filter(pk=OuterRef("campaign"))
    apps.get_model("tribes", "Seat").objects.update(
        watched_round=Subquery(campaign.values("round_number")) - 1
    )


class Migration(migrations.Migration):
    dependencies = [("tribes", "0003_imports_and_held_clock")]

    operations = [
        migrations.AddField("account", "has_planned", models.BooleanField(default=False)),
        migrations.AddField("campaign", "told_beat", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddField("seat", "watched_round", models.PositiveIntegerField(default=0)),
        migrations.AddField("seat", "removed", models.BooleanField(default=False)),
        migrations.RunPython(catch_up, migrations.RunPython.noop),
    ]

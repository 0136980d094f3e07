from django.apps.registry import Apps
from django.db import migrations, models


def name_the_own_cells(apps: Apps, _editor: object) -> None:
    """A solo game that was stored earlier calls the players' cell "Your cell" too, unless it was renamed."""
    # Release 1.0 logged no start of a solo game, so such a game is known by never having had a GM.
    with_a_gm = apps.get_model("tribes", "Seat").objects.filter(role="gm").values("campaign")
    cells = apps.get_model("tribes", "Cell").objects
    cells.filter(key="players", name="").exclude(campaign__in=with_a_gm).update(name="Your cell")


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0016_standing_orders"),
    ]

    operations = [
        migrations.AlterField(
            model_name="phaserequest",
            name="phase",
            field=models.CharField(
                choices=[
                    ("insurgency", "Unrest"),
                    ("planning", "Planning"),
                    ("execution", "Execution"),
                    ("mission", "The mission"),
                    ("records", "Report"),
                    ("closed", "Closed"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="phase",
            field=models.CharField(
                choices=[
                    ("insurgency", "Unrest"),
                    ("planning", "Planning"),
                    ("execution", "Execution"),
                    ("mission", "The mission"),
                    ("records", "Report"),
                    ("closed", "Closed"),
                ],
                default="insurgency",
                max_length=12,
            ),
        ),
        migrations.RunPython(name_the_own_cells, migrations.RunPython.noop),
    ]

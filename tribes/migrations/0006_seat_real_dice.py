from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tribes", "0005_guests_keys_and_calendar"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="real_dice",
            field=models.BooleanField(blank=True, null=True),
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models

import tavern.tables.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tavern.tables.models.fields.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "position",
                    models.BigIntegerField(
                        default=tavern.tables.models.fields.next_position, editable=False
                    ),
                ),
                ("picture", models.CharField(blank=True, editable=False, max_length=12)),
                ("name", models.CharField(max_length=80, verbose_name="title")),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="Nobody sees it until you hand it out.",
                        max_length=4000,
                    ),
                ),
                (
                    "shown",
                    models.BooleanField(
                        default=False, editable=False, verbose_name="shown to everyone"
                    ),
                ),
                ("on_screen", models.BooleanField(default=False, editable=False)),
                ("holders", models.JSONField(default=dict, editable=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(app_label)s_%(class)s_set",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "abstract": False,
            },
        ),
    ]

import django.core.validators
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
            name="Counter",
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
                ("revealed", models.BooleanField(default=True, help_text="Players can see it.")),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Only you see these.",
                        max_length=4000,
                        verbose_name="GM notes",
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "value",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-999999),
                            django.core.validators.MaxValueValidator(999999),
                        ],
                    ),
                ),
                (
                    "segments",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="With any, it is a clock. With none, a plain number.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(24),
                        ],
                    ),
                ),
                (
                    "character_id",
                    models.CharField(blank=True, max_length=12, verbose_name="held by"),
                ),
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

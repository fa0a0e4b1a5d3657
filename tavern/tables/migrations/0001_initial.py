import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tavern.tables.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Scene",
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
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Scenes are listed in this order.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="title")),
                (
                    "setting",
                    models.CharField(
                        blank=True,
                        help_text="Where it takes place, in a word or two.",
                        max_length=40,
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="Everyone sees this once the scene opens.",
                        max_length=4000,
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Only you see these.",
                        max_length=4000,
                        verbose_name="GM notes",
                    ),
                ),
                ("opened", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "ordering": ["table", "number", "position"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(editable=False, max_length=4, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("game_slug", models.SlugField(editable=False, verbose_name="game")),
                ("locked", models.BooleanField(default=False, help_text="Nobody new can join.")),
                (
                    "archived",
                    models.BooleanField(default=False, help_text="Kept whole, but out of the way."),
                ),
                ("address", models.CharField(blank=True, editable=False, max_length=45)),
                ("wifi_name", models.CharField(blank=True, editable=False, max_length=32)),
                ("wifi_password", models.CharField(blank=True, editable=False, max_length=64)),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                ("revision", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "owner",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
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
                ("session", models.PositiveIntegerField(default=1, editable=False)),
                ("session_over", models.BooleanField(default=False, editable=False)),
                ("recap", models.JSONField(default=dict, editable=False)),
                ("disclosed", models.JSONField(default=list, editable=False)),
                ("paused", models.BooleanField(default=False, editable=False)),
                (
                    "odds",
                    models.CharField(
                        choices=[("hidden", "Hidden"), ("gm", "GM only"), ("everyone", "Everyone")],
                        default="hidden",
                        max_length=10,
                    ),
                ),
                (
                    "real_dice",
                    models.BooleanField(default=True, verbose_name="players may roll real dice"),
                ),
                (
                    "daylight",
                    models.BooleanField(default=False, verbose_name="daylight on the screen"),
                ),
                (
                    "sounds",
                    models.BooleanField(default=False, verbose_name="dice sounds on the screen"),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.scene",
                    ),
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
        migrations.CreateModel(
            name="Seat",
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
                ("name", models.CharField(max_length=40)),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("amber", "Amber"),
                            ("teal", "Teal"),
                            ("rose", "Rose"),
                            ("sky", "Sky"),
                            ("lime", "Lime"),
                            ("violet", "Violet"),
                            ("coral", "Coral"),
                            ("silver", "Silver"),
                        ],
                        default="silver",
                        max_length=10,
                    ),
                ),
                ("is_gm", models.BooleanField(default=False, editable=False, verbose_name="GM")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("seated", "Seated"),
                            ("asking", "Asking for a seat"),
                            ("retired", "Retired"),
                        ],
                        default="seated",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("real_dice", models.BooleanField(default=False, verbose_name="rolls real dice")),
                ("device", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "wants",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.seat",
                    ),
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
        migrations.AddField(
            model_name="scene",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(app_label)s_%(class)s_set",
                to="tables.table",
            ),
        ),
        migrations.CreateModel(
            name="Picture",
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
                    "media_type",
                    models.CharField(
                        choices=[("image/jpeg", "Jpeg"), ("image/png", "Png")], max_length=10
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Call",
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
                ("label", models.CharField(max_length=200)),
                ("details", models.JSONField(default=dict)),
                ("answers", models.JSONField(default=dict)),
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
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=tavern.tables.models.fields.new_id, max_length=12),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("session", models.PositiveIntegerField(default=1)),
                ("scene", models.CharField(blank=True, max_length=80)),
                ("action", models.CharField(max_length=50)),
                (
                    "receipt",
                    models.CharField(default=tavern.tables.models.fields.new_id, max_length=32),
                ),
                ("input", models.JSONField(default=dict)),
                ("throws", models.JSONField(default=list)),
                ("typed", models.BooleanField(default=False)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("private", "Private"),
                            ("nobody", "Nobody"),
                        ],
                        default="everyone",
                        max_length=10,
                    ),
                ),
                ("recipients", models.JSONField(default=list)),
                ("text", models.TextField(blank=True)),
                ("gm_text", models.TextField(blank=True)),
                ("result", models.JSONField(null=True)),
                ("notable", models.TextField(blank=True)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("final", "Cannot be undone"),
                            ("done", "Can be undone"),
                            ("undone", "Can be redone"),
                            ("struck", "Undone for good"),
                        ],
                        default="done",
                        max_length=10,
                    ),
                ),
                ("changes", models.JSONField(default=list)),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.seat",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(fields=["table", "audience", "id"], name="entry_by_audience"),
                    models.Index(fields=["table", "standing", "id"], name="entry_by_standing"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "receipt"), name="acts_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Casting",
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
                ("character_id", models.CharField(max_length=12)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="tables.seat"
                    ),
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
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "character_id"), name="one_player_each"
                    )
                ],
            },
        ),
    ]

"""Turns a file into a picture that is upright, small enough for a phone, and only pixels."""

import contextlib
import struct
import warnings
from io import BytesIO

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from tavern import limits
from tavern.tables.models import Picture

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
MOST_BYTES = limits.PICTURE_MEGABYTES * 1024 * 1024
LONGEST_SIDE = 2048
#: A drawing stays a PNG, with its lines sharp, if that takes no more than this.
SMALL_PNG = 600_000
PARCHMENT = (244, 232, 208)
#: What sets a picture upright, for each Exif orientation.
TURNS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

NOT_A_PICTURE = "that file is not a JPEG, PNG, WebP, GIF or AVIF picture."
HEIC = "that is a HEIC photo. Choose it from the phone's photo library, or export it as JPEG."
DAMAGED = "that picture is damaged or cut short. Save it again, and retry."
TOO_HEAVY = f"that file is larger than {limits.PICTURE_MEGABYTES} MB."
TOO_LARGE = f"that picture has more than {limits.PICTURE_MEGAPIXELS} megapixels. Scale it down."


def read_picture(data: bytes) -> Picture:
    """An unsaved picture. Raises ValidationError."""
    if len(data) > MOST_BYTES:
        raise ValidationError(TOO_HEAVY)
    try:
        # Pillow warns of odd metadata, which is dropped anyway, and of sizes past our own limit.
        with warnings.catch_warnings(action="ignore"):
            return _redraw(Image.open(BytesIO(data), formats=FORMATS))
    except UnidentifiedImageError:
        raise ValidationError(HEIC if data[4:10] == b"ftyphe" else NOT_A_PICTURE) from None
    except Image.DecompressionBombError:
        raise ValidationError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise ValidationError(DAMAGED) from None


def _redraw(source: Image.Image) -> Picture:
    if source.width * source.height > limits.PICTURE_MEGAPIXELS * 1_000_000:
        raise ValidationError(TOO_LARGE)
    shrink = max(1, max(source.size) // LONGEST_SIDE)
    source.draft(None, (max(1, source.width // shrink), max(1, source.height // shrink)))
    image = _in_true_colour(source)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image = _upright(image, source)
    image = _in_srgb(image, source.info.get("icc_profile"))
    image.info = {}

    if source.format in ("PNG", "GIF") and len(png := _encode(image, "PNG")) <= SMALL_PNG:
        return Picture(media_type=Picture.Format.PNG, data=png)
    return Picture(media_type=Picture.Format.JPEG, data=_encode(image, "JPEG", quality=85))


def _in_true_colour(image: Image.Image) -> Image.Image:
    """What is transparent becomes parchment, so that black ink shows on a dark page."""
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(
            Image.new("RGBA", image.size, PARCHMENT), image.convert("RGBA")
        )
    return image.convert("RGB")


def _upright(image: Image.Image, source: Image.Image) -> Image.Image:
    """Pillow's own `exif_transpose` writes the metadata back, and fails on any odd tag in it."""
    try:
        return image.transpose(TURNS[source.getexif()[ExifTags.Base.Orientation]])
    except (KeyError, SyntaxError, ValueError, TypeError, struct.error):
        return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in wider colour, which looks washed out once its profile is dropped."""
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, BytesIO(profile), srgb) or image
    return image


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    written = BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()

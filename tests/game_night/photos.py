from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

RED, BLUE = (255, 0, 0), (0, 0, 255)
TURN_CLOCKWISE = 6


def saved(image, kind, **options):
    written = BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()


def photo(size=(400, 300), orientation=TURN_CLOCKWISE, kind="JPEG"):
    """As a phone stores it: red on the left and blue on the right, with where it was taken."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Make] = "Spyglass"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "MyHouse"
    return saved(image, kind, exif=exif, comment=b"MyComment", xmp=b"<x>MyXMP</x>")


def upload(data=None):
    return SimpleUploadedFile("IMG_0001.JPG", photo() if data is None else data)

from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.muncie.models import Foe
from tests.prep.kit import complaints, soup


def send(night, **fields):
    address = reverse("upload-sheet", args=[night.table.code, "challenges"])
    return night.gm.client.post(address, fields)


def preview(night, text):
    return send(night, file=SimpleUploadedFile("foes.csv", text.encode()))


def test_a_file_is_imported_only_after_its_preview_is_confirmed(night):
    page = soup(preview(night, "name,mooks\n<b>Rats</b>,3\n"))
    cells = [cell.get_text() for cell in page.select(".preview tbody tr > *")]
    assert cells == ["2", "<b>Rats</b>", "added", "mooks: 3"]
    assert night.state.all(Foe) == []

    send(night, confirm=page.select_one("[name=confirm]")["value"])
    assert night.get(Foe).mooks == 3


def test_a_bad_file_gets_its_problems_and_nothing_to_confirm(night):
    response = preview(night, "name,mooks\nRats,many\n")
    assert "Line 2, column “mooks”" in complaints(response)
    assert not soup(response).select("[name=confirm]")


def test_a_preview_from_before_a_restart_asks_for_the_file_again(night):
    token = soup(preview(night, "name\nRats\n")).select_one("[name=confirm]")["value"]
    cache.clear()
    assert "Choose the file again" in complaints(send(night, confirm=token))


def test_confirming_an_earlier_preview_does_not_import_a_later_file(night):
    token = soup(preview(night, "name\nRats\n")).select_one("[name=confirm]")["value"]
    preview(night, "name\nWolves\n")
    assert "Choose the file again" in complaints(send(night, confirm=token))
    assert night.state.all(Foe) == []


def test_a_download_is_marked_as_utf_8_for_excel(night):
    night.add(Foe(name="Zoë"))
    response = night.gm.client.get(reverse("download-sheet", args=[night.table.code, "challenges"]))
    assert response.content.startswith(b"\xef\xbb\xbfname,")
    assert "\r\nZoë," in response.content.decode()
    assert 'filename="tales-from-muncie-challenges.csv"' in response["Content-Disposition"]

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

MAX_UPLOAD = 50_000_000
TOO_LARGE = _(
    "This file is over 50 MB, the most that can be uploaded. "
    "Whoever runs the server can import it with “manage.py import_campaign”."
)


class ImportForm(forms.Form):
    archive = forms.FileField(
        label=_("Archive"),
        help_text=_("The JSON file that a GM downloaded or a host exported, up to 50 MB."),
        widget=forms.FileInput(
            {"accept": ".json,application/json", "data-max-bytes": MAX_UPLOAD, "data-too-large": TOO_LARGE}
        ),
    )

    def clean_archive(self) -> bytes:
        upload: UploadedFile = self.cleaned_data["archive"]
        if (upload.size or 0) > MAX_UPLOAD:
            raise forms.ValidationError(TOO_LARGE)
        return bytes(upload.read())

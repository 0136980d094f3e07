"""The pages under `/help/`. They need no sign-in, since they hold nothing of any campaign."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .pages import GUIDES, REFERENCES, page


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    context = {"guides": map(page, GUIDES), "references": map(page, REFERENCES)}
    return render(request, "help/contents.html", context)


@require_safe
def read(request: HttpRequest, name: str) -> HttpResponse:
    if name not in (*GUIDES, *REFERENCES):
        raise Http404
    return render(request, "help/page.html", {"page": page(name)})

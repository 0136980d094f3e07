from django.urls import path

from . import views

campaign_patterns = [
    path("history/export/", views.exports, name="exports"),
    path("history/export/history.xlsx", views.history_xlsx, name="history-xlsx"),
    path("history/export/<slug:table>.csv", views.history_csv, name="history-csv"),
    path("history/export/chronicle.html", views.chronicle_file, name="chronicle-file"),
    path("history/export/print/", views.print_chronicle, name="print-chronicle"),
    path("rounds/<int:number>/copy/", views.copy_round, name="copy-round"),
]

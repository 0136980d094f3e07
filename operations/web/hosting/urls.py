from django.urls import path

from . import backups, bot, gms, legal, mail, moving, page, power, reach, restoring, storage
from .page import form_of

urlpatterns = [
    path("", page.page, name="host"),
    path("reach/", form_of("reach", reach.choose), name="host-reach"),
    path("reach/room/", form_of("reach", reach.switch_room), name="host-room"),
    path("reach/test/", form_of("reach", reach.test), name="host-reach-test"),
    path("reach/progress/", reach.progress, name="host-reach-progress"),
    path("mail/", form_of("mail", mail.save), name="host-mail"),
    path("mail/test/", form_of("mail", mail.test), name="host-mail-test"),
    path("bot/", form_of("bot", bot.save), name="host-bot"),
    path("bot/test/", form_of("bot", bot.test), name="host-bot-test"),
    path("bot/state/", bot.state, name="host-bot-state"),
    path("backups/folder/", form_of("backups", backups.save_folder), name="host-second-folder"),
    path("backups/test/", form_of("backups", backups.test), name="host-backups-test"),
    path("backups/download/", restoring.download, name="host-download"),
    path("backups/restore/", restoring.restore, name="host-restore"),
    path("storage/test/", form_of("storage", storage.test), name="host-storage-test"),
    path("stop/", power.stop, name="host-stop"),
    path("autostart/", form_of("power", power.start_with_computer), name="host-autostart"),
    path("gms/", form_of("gms", gms.change), name="host-gms"),
    path("legal/", form_of("legal", legal.save), name="host-legal"),
    path("move/", form_of("move", moving.change), name="host-move"),
]

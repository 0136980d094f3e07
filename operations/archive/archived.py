from tribes.models import Invitation

from ..models import Notice, Reminder, Webhook

LEFT_OUT = {
    Invitation: "Its token is a credential.",
    Webhook: "Its address is a credential.",
    Notice: "An import must send nothing.",
    Reminder: "The sweep plans a new one.",
}

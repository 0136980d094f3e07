from tribes.models import Invitation

LEFT_OUT = {Invitation: "Its token is a credential."}

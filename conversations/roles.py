from core.roles import Role

_INBOX = {"conversations.view_conversation", "conversations.change_conversation"}

GRANTS: dict[Role, set[str]] = {Role.FRONT_DESK: _INBOX, Role.DUTY_MANAGER: _INBOX}

import core.imports.models
import core.llm.models
import core.webhooks.models  # noqa: F401
from core.models.audit import AuditEntry
from core.models.idempotency import StoredAnswer
from core.models.people import ApiToken, User
from core.models.profile import Profile
from core.models.worker import GivenUpWork, WorkerBeat
from core.roles import Role

__all__ = ["ApiToken", "AuditEntry", "GivenUpWork", "Profile", "Role", "StoredAnswer", "User", "WorkerBeat"]

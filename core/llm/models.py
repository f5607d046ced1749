from django.db import models


class Outcome(models.TextChoices):
    """What came of asking the model. Each label is a clause that staff read in a step or a review."""

    OK = "ok", "it answered"
    TIMEOUT = "timeout", "it did not answer in time"
    UNREACHABLE = "unreachable", "it could not be reached"
    BAD_KEY = "bad_key", "the API key was refused"
    NO_SUCH_MODEL = "no_such_model", "the model is unknown or retired"
    TOO_LARGE = "too_large", "the request is larger than the plan allows in a minute"
    RATE_LIMITED = "rate_limited", "the plan's rate limit was reached"
    NO_CAPACITY = "no_capacity", "the service has no capacity"
    SERVER_ERROR = "server_error", "the service failed"
    TOOL_USE_FAILED = "tool_use_failed", "it wrote a faulty tool call"
    INVALID = "invalid", "its answer did not fit the schema"
    BAD_REQUEST = "bad_request", "the service refused the request"
    EMPTY = "empty", "its answer was empty"
    CUT_OFF = "cut_off", "its answer was cut off"
    # No request is sent for these, so they are never stored.
    OFF = "off", "no API key is set"
    PAUSED = "paused", "calls are paused after a failure"
    OVER_BUDGET = "over_budget", "today's token budget is spent"
    BUSY = "busy", "too many calls are under way"


class ModelCall(models.Model):
    """One request. It holds no prompt and no answer, so nothing here has to be erased with a guest."""

    called_at = models.DateTimeField(db_index=True)
    purpose = models.CharField(max_length=40)
    model = models.CharField(max_length=200)
    outcome = models.CharField(max_length=20, choices=Outcome)
    prompt_tokens = models.PositiveIntegerField(default=0)
    completion_tokens = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=500, blank=True, help_text="What the service said, if it refused.")
    milliseconds = models.PositiveIntegerField()
    paused_until = models.DateTimeField(null=True, blank=True, help_text="Set if this failure paused further calls.")

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"Model call {self.pk}"


class ModelSettings(models.Model):
    """How far the model is used. There is at most one row."""

    own_words = models.BooleanField(
        "let the model add words of its own",
        default=True,
        help_text="They are checked first, but no check is perfect. Without them, code writes every sentence.",
    )
    daily_tokens = models.PositiveIntegerField(
        "daily token budget",
        default=200_000,  # what Groq's free tier allows
        help_text="Once it is spent, the built-in planner and rules work until midnight. 0 switches the model off.",
    )

    class Meta:
        default_permissions = ("change",)
        verbose_name = verbose_name_plural = "model settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_model_settings")]

    def __str__(self) -> str:
        return "Model settings"

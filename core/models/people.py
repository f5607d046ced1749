from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models.functions import Upper
from django.utils import timezone

from core.grants import granted_to
from core.roles import Role


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Capitals do not matter, unless release 1.0 left two names that differ in nothing else."""
        alike = list(self.filter(username__iexact=username or "").order_by("id"))
        if not alike:
            raise self.model.DoesNotExist
        return next((user for user in alike if user.username == username), alike[0])

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, roles=[Role.ADMIN], **fields)


class User(AbstractBaseUser):
    """A member of staff, or a program that holds a token. Guests have no user."""

    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField("full name", max_length=150, blank=True)
    email = models.EmailField("e-mail address", blank=True)
    roles = ArrayField(models.CharField(max_length=20, choices=Role.choices), default=list, blank=True)
    approval_limit = models.DecimalField(
        max_digits=14,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text="The largest invoice total that this person may approve. Leave it blank for no limit.",
    )
    is_active = models.BooleanField(
        "active",
        default=True,
        help_text="Switch this off when someone leaves. It signs them out and revokes their tokens, for good.",
    )
    times_removed = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Release 1.0 allowed "Maria" beside "maria". The later of such a pair is exempt until it is renamed.
    is_namesake = models.BooleanField(default=False, db_default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    is_staff = True

    class Meta:
        verbose_name = "colleague"
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(Upper("username"), condition=models.Q(is_namesake=False), name="one_per_username")
        ]

    def __str__(self) -> str:
        return self.name or self.username

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(pk=self.pk, username=self.username).exists():
            return
        if other := User.objects.exclude(pk=self.pk).filter(username__iexact=self.username).first():
            raise ValidationError({"username": f"A colleague with the username {other.username} already exists."})
        self.is_namesake = False

    def get_session_auth_hash(self) -> str:
        """Each session holds this, so a removal ends even one that was being opened at that moment."""
        return super().get_session_auth_hash() + (f":{self.times_removed}" if self.times_removed else "")

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    @property
    def is_superuser(self) -> bool:
        return Role.ADMIN in self.roles

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and (self.is_superuser or any(perm in granted_to(role) for role in self.roles))

    def has_perms(self, perms: list[str], obj: object = None) -> bool:
        return all(self.has_perm(perm) for perm in perms)

    def has_module_perms(self, app_label: str) -> bool:
        held = (name for role in self.roles for name in granted_to(role))
        return self.is_active and (self.is_superuser or any(name.startswith(f"{app_label}.") for name in held))


class ApiToken(models.Model):
    """Only a digest is kept: the token itself is shown once."""

    user = models.ForeignKey(User, models.PROTECT, related_name="tokens")
    label = models.CharField(max_length=100, blank=True, help_text="What uses it, such as the accounting system.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField("ends in", max_length=4, editable=False)
    created_at = models.DateTimeField(editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"Token …{self.hint}"

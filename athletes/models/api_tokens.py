from django.db import models

from athletes.models.accounts import Athlete


class Scope(models.TextChoices):
    READ = "training:read", "Read your calls, plan, activities and log, without health values"
    BIOMETRICS = "biometrics:read", "Read health values: HRV, sleep, symptoms and the like"
    UPLOAD = "imports:write", "Upload files: activities, wellness or a plan"
    REPORT = "wellness:write", "Send wellness, check-ins and how a session felt"
    ANSWER = "changes:write", "Approve, reject and undo, and move workouts"
    PLAN = "plan:write", "Set goals, hours and commitments, write workouts, and build the plan"
    ASSISTANT = "assistant", "As an AI assistant: read what chat may read, and propose changes"


class ApiToken(models.Model):
    athlete = models.ForeignKey(Athlete, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    token_hash = models.CharField(max_length=64, unique=True)
    scopes = models.JSONField()
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    @property
    def is_for_an_assistant(self) -> bool:
        """Any other scope would let a model approve, or read what vendors keep from models."""
        return bool(self.scopes == [Scope.ASSISTANT])

    @property
    def permissions(self) -> list[str]:
        return [Scope(scope).label for scope in self.scopes]

"""A service that an athlete connects. Its folder also holds `guide.html`, the set-up guide."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from agentlog.content import Origin
from athletes import connections
from athletes.clients.oauth import Provider
from athletes.models import Athlete, Connection, Job
from athletes.services import Service

LEFT_BEHIND = "Workouts that Soigneur put there may remain."


class Integration(Service):
    # For the Connections page, and for the privacy policy, after its name.
    purpose: str
    policy: str
    # As it reads after "From your".
    source_name: str
    # What the athlete is told before disconnecting, and before deleting its data.
    disconnect_warning = "Nothing more is fetched, and this site’s access is revoked."
    delete_warning: str

    # The athlete either signs in there, or pastes a key into a form's field of that name.
    provider: Provider | None = None
    key_form: type[forms.Form] = forms.Form
    # What a key allows, and what becomes of it after disconnecting.
    key_allows = "everything in the account. A personal key cannot be narrowed"
    key_afterwards = "The key itself works until you make a new one in {label}’s settings."
    # A template for its page, in place of the form that replaces the key.
    panel = ""
    # A field that is named after a `Purpose` is a consent. The others go in `Connection.options`.
    options_form: type[forms.Form] = forms.Form
    takes_workouts = False
    # Its history draws on the quota that the sync before the morning call needs, so waits for that.
    backfill_gives_way = False
    # Modules that it imports only as it syncs, and that Celery's workers should load beforehand.
    slow_imports: tuple[str, ...] = ()

    def identify(self, key: str) -> str:
        """The id of a pasted key's owner. Raises Rejected for a bad key."""
        raise NotImplementedError

    def connect(
        self, athlete: Athlete, key: str, options: Mapping[str, Any], origin: Origin
    ) -> None:
        """With a pasted key. Raises a ServiceError or Refused, and then keeps nothing."""
        secrets, owner = {"key": key}, self.identify(key)
        connections.connect(
            athlete, self.key, origin, secrets=secrets, remote_id=owner, options=options
        )

    def panel_rows(self, connection: Connection) -> Sequence[object]:
        return ()

    def check_site(self) -> str:
        assert self.provider
        return self.provider.check()

    def sync(self, job: Job, connection: Connection, origin: Origin) -> None:
        with connections.using(connection, origin):
            self.fetch(connection, origin)

    def fetch(self, connection: Connection, origin: Origin) -> None:
        raise NotImplementedError

    def backfill(self, connection: Connection, origin: Origin) -> None:
        """One slice of what came before the athlete connected."""
        raise NotImplementedError

    def webhook(self, request: HttpRequest) -> HttpResponse:
        """The view at /webhooks/KEY/. No login guards it."""
        raise Http404

    def problem(self, connection: Connection) -> str:
        """For its status on the Connections page."""
        return connection.problem

    def take_back(self, connection: Connection, origin: Origin) -> str:
        """Tidy up there before access is revoked. Returns what the athlete should know."""
        return ""

    def erase(self, athlete: Athlete, delete: Callable[..., None]) -> None:
        """Whatever it left beside wellness, recordings, busy times and entries."""

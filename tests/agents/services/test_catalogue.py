"""Whatever is listed as a service has all that the pages and jobs will ask of it."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from django.urls import reverse

from agents import services as folder
from agents.notify.channels import CHANNELS
from agents.services.base import Integration
from agents.services.catalogue import INTEGRATIONS, SERVICES
from agents.services.wearables import Wearable
from athletes import services
from athletes.models import Connection
from tests.agents.services.browsing import page_of

each_integration = pytest.mark.parametrize("service", INTEGRATIONS.values(), ids=INTEGRATIONS)


def overrides(service, base, name):
    return getattr(type(service), name) is not getattr(base, name)


def test_each_folder_is_listed_once_under_its_own_name():
    folders = [path.parent.name for path in Path(folder.__path__[0]).glob("*/__init__.py")]
    assert sorted(service.key for service in SERVICES) == sorted(folders)
    longest = Connection._meta.get_field("service").max_length
    for service in SERVICES:
        assert re.fullmatch(f"[a-z0-9_]{{1,{longest}}}", service.key)
        assert type(service).__module__ == f"agents.services.{service.key}.service"
        assert services.get(service.key) is service and service.key not in CHANNELS


@each_integration
def test_it_says_how_to_connect_and_what_to_fetch(service):
    for name in ("label", "purpose", "policy", "source_name", "delete_warning"):
        assert getattr(service, name)
    assert service.gives_wellness or service.gives_activities or service.gives_busy_times
    if provider := service.provider:
        assert (provider.service, len(service.site_keys)) == (service.key, 2)
        assert provider.hosts and set(provider.essential) <= set(provider.scopes)
        assert "revoke" in vars(type(provider))
    else:
        assert "key" in service.key_form.base_fields or overrides(service, Integration, "webhook")
        assert any(overrides(service, Integration, name) for name in ("identify", "connect"))
    if isinstance(service, Wearable):
        assert overrides(service, Wearable, "nights")
    assert any(overrides(service, Integration, name) for name in ("sync", "fetch", "webhook"))
    assert overrides(service, Integration, "take_back") or not service.takes_workouts
    assert overrides(service, Integration, "check")
    for name in service.slow_imports:
        import_module(name)


@each_integration
def test_the_pages_show_it(owner, service):
    assert service.purpose in owner.get(reverse("connections")).text
    assert service.policy in owner.get(reverse("privacy_policy")).text
    guide = page_of(owner, service.key).partition("Set-up guide")[2]
    assert "<li>" in guide and all(name in guide for name in service.site_keys)

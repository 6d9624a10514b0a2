from django.apps import AppConfig

from athletes import services


class AgentsConfig(AppConfig):
    name = "agents"

    def ready(self) -> None:
        services.LISTS.append(_services)


def _services() -> list[services.Service]:
    from agents.llm.gates import MODEL
    from agents.notify.channels import CHANNELS
    from agents.services.catalogue import SERVICES

    return [*SERVICES, *CHANNELS.values(), MODEL]

from django.apps import AppConfig

from athletes.services import REGISTRY


class AgentsConfig(AppConfig):
    name = "agents"

    def ready(self) -> None:
        from agents.llm.gates import MODEL
        from agents.notify.channels import CHANNELS
        from agents.services.catalogue import SERVICES

        REGISTRY.update({each.key: each for each in (*SERVICES, *CHANNELS.values(), MODEL)})

from athletes.transactions import Refused


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The export is damaged: {cause.rstrip('.')}.")


class FromLaterRelease(Refused):
    def __init__(self, sign: str) -> None:
        super().__init__(f"A later version of Soigneur wrote this export: {sign}. Upgrade first.")

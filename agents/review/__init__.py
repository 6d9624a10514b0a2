"""The weekly review: planned against done, what changed, recovery, and the week ahead."""

"""The events that a season can be built for, and what each demands."""

from training.events.catalogue import EVENTS, Demands, Event, Leg

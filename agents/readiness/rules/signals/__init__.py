"""Every signal, in the order in which a receipt lists them. Each is described by its class."""

from agents.readiness.rules.signals import daytime, felt, health, heart, wearable, workload
from agents.readiness.rules.signals.base import Signal
from agents.readiness.rules.signals.efficiency import Efficiency
from agents.readiness.rules.signals.recovery import TimeToRecover
from agents.readiness.rules.signals.sleep import Sleep
from agents.readiness.rules.signals.wellness import Trend

_ALL: tuple[type[Signal], ...] = (
    TimeToRecover,
    *(heart.Hrv, heart.RestingHr, Sleep, wearable.Score, wearable.Temperature, wearable.RestMode),
    *(daytime.Stress, daytime.TimeStressed, daytime.BodyBattery, daytime.Nap),
    *(felt.Soreness, felt.Fatigue),
    *(heart.HrvTrend, heart.RestingHrTrend, felt.SorenessTrend, felt.FatigueTrend),
    *(health.Ill, health.Pain, health.ReturnToTraining),
    *(workload.Form, workload.Ramp, workload.Monotony, Efficiency, workload.Projection),
)
SIGNALS = {signal.key: signal() for signal in _ALL}
MEASURES = tuple(measure for signal in _ALL for measure in signal.measures)
DAYTIME = tuple(signal.key for signal in _ALL if issubclass(signal, daytime.DaytimeSignal))
SYMPTOMS = tuple(signal.key for signal in _ALL if issubclass(signal, health.Symptom))
# Each with the signal that it follows.
TRENDS = {signal.key: signal.follows.key for signal in _ALL if issubclass(signal, Trend)}

"""The app Health Auto Export, which posts a period of Apple Health in its documented JSON."""

import datetime as dt
import json
import uuid
from zoneinfo import ZoneInfo

PARIS = ZoneInfo("Europe/Paris")
STAGES = ("Core", "Deep", "Core", "REM")


def at(day, hours):
    return dt.datetime.combine(day, dt.time(), PARIS) + dt.timedelta(hours=hours)


class Phone:
    clock = "%Y-%m-%d %H:%M:%S %z"

    def __init__(self):
        self.stages, self.readings, self.workouts = [], [], []

    def night(self, day, hrv=(40, 60, 50), resting_hr=52):
        """From 22:30 to 06:30, with half an hour awake. By day, HRV is far lower."""
        for n in range(16):
            stage = "Awake" if n == 9 else STAGES[n % 4]
            self.stages.append((at(day, n / 2 - 1.5), at(day, n / 2 - 1), stage))
        self.stages.append((at(day, -2), at(day, 7), "In Bed"))
        times = (-0.75, 2, 5, 7.5)
        self.readings += [
            ("heart_rate_variability", at(day, hours), value)
            for hours, value in zip(times, (*hrv, 15), strict=True)
        ]
        self.readings.append(("resting_heart_rate", at(day, 0.05), resting_hr))

    def workout(self, start, minutes=60, name="Outdoor Cycling", **fields):
        self.workouts.append((start, minutes, name, fields))

    def export(self, since=None, until=None, only=None, summarize=False):
        def wanted(time):
            return (since is None or time >= since) and (until is None or time < until)

        def metric(name, units):
            rows = [(time, qty) for of, time, qty in self.readings if of == name and wanted(time)]
            data = [{"date": f"{t:{self.clock}}", "qty": q, "source": "Watch"} for t, q in rows]
            return {"name": name, "units": units, "data": data}

        stages = [each for each in self.stages if wanted(each[0])]
        sleep = self._nights(stages) if summarize else [self._stage(*each) for each in stages]
        metrics = [
            metric("heart_rate_variability", "ms"),
            metric("resting_heart_rate", "count/min"),
            {"name": "sleep_analysis", "units": "hr", "data": sleep},
            {"name": "step_count", "units": "count", "data": [{"date": "2026-03-01", "qty": 9e3}]},
        ]
        data = {
            "metrics": [each for each in metrics if only in (None, each["name"])],
            "workouts": [self._workout(*each) for each in self.workouts if wanted(each[0])],
        }
        return json.dumps({"data": data}, indent=2).encode()

    def _stage(self, start, end, value):
        times = {"date": start, "startDate": start, "endDate": end}
        hours = (end - start).seconds / 3600
        return {name: f"{t:{self.clock}}" for name, t in times.items()} | {
            "qty": hours,
            "value": value,
        }

    def _nights(self, stages):
        nights = {}
        for start, end, value in stages:
            if value in STAGES:
                day = (end + dt.timedelta(hours=6)).date()
                row = {"date": f"{at(day, 0):{self.clock}}", "sleepStart": f"{start:{self.clock}}"}
                row = nights.setdefault(day, row | {"asleep": 0, "totalSleep": 0, "inBed": 9})
                row["sleepEnd"] = f"{end:{self.clock}}"
                for name in ("totalSleep", value.lower()):
                    row[name] = row.get(name, 0) + (end - start).seconds / 3600
        return list(nights.values())

    def _workout(self, start, minutes, name, fields):
        return {
            "id": str(uuid.uuid5(uuid.NAMESPACE_OID, str(start))).upper(),
            "name": name,
            "start": f"{start:{self.clock}}",
            "end": f"{start + dt.timedelta(minutes=minutes):{self.clock}}",
            "duration": minutes * 60.0,
            "distance": {"qty": minutes / 4, "units": "mi"},
            "avgHeartRate": {"qty": 140, "units": "count/min"},
            "route": [{"latitude": 45.123456, "longitude": 5.654321}],
            **fields,
        }

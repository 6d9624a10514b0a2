"""The message and field numbers that are read. Positions are deliberately not among them."""

# The same field number in every kind of message.
TIMESTAMP = 253


class FileId:
    MESSAGE = 0
    TYPE = 0
    ACTIVITY = 4
    WORKOUT = 5
    MANUFACTURER = 1
    COROS = 294


class Sport:
    MESSAGE = 12
    SPORT = 0
    SUB_SPORT = 1


class Session:
    MESSAGE = 18
    START = 2
    SPORT = 5
    SUB_SPORT = 6
    VIRTUAL = 58
    ELAPSED = 7  # ms
    TIMER = 8  # ms
    DISTANCE = 9  # cm
    LOAD = 35  # tenths


class Lap:
    MESSAGE = 19
    SPORT = 25
    SUB_SPORT = 39


class Record:
    MESSAGE = 20
    ALTITUDE = 2  # fifths of a metre above -500 m
    HEART_RATE = 3
    CADENCE = 4
    DISTANCE = 5  # cm
    SPEED = 6  # mm/s
    POWER = 7
    PACKED_SPEED_DISTANCE = 8  # 12 bits of cm/s, then 12 bits of sixteenths of a metre
    ENHANCED_SPEED = 73
    ENHANCED_ALTITUDE = 78


class Event:
    MESSAGE = 21
    EVENT = 0
    TYPE = 1


class Workout:
    MESSAGE = 26
    SPORT = 4
    NAME = 8
    SUB_SPORT = 11
    DESCRIPTION = 17


class WorkoutStep:
    MESSAGE = 27
    NAME = 0
    DURATION_TYPE = 1
    DURATION = 2  # ms, cm, or the index of the first step to repeat
    TARGET = (3, 4, 5, 6)  # its type, a zone or a count of repeats, and the ends of a range
    INTENSITY = 7
    NOTES = 8
    SECOND_TARGET = (19, 20, 21, 22)
    INDEX = 254


class Activity:
    MESSAGE = 34
    LOCAL_TIMESTAMP = 5


class Hrv:
    MESSAGE = 78
    INTERVALS = 0  # ms


class Hr:
    MESSAGE = 132
    BPM = 6
    TICKS = 9  # 1/1024 s on the strap's own clock
    PACKED_TICKS = 10  # the low 12 bits of each

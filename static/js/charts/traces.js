// An activity's traces. Those in one card share a clock, and their cursors move together.

import { colour, dataFrom, draw, guides, line, readout, xAxis, yAxis } from "../chart.js";
import { trimming } from "./trim.js";

const TIME_STEPS = [1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200, 86400];
const FILLED = ["power", "altitude"];
const FROM_ZERO = ["power", "speed", "rmssd"];

function clock(seconds) {
  const whole = Math.round(seconds);
  const [hours, minutes, rest] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const two = (number) => `${number}`.padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(rest)}` : `${minutes}:${two(rest)}`;
}

function yScale(key, values) {
  if (FROM_ZERO.includes(key)) return { range: (_, low, high) => [0, high * 1.05 || 1] };
  if (key === "alpha1") return { range: [0, 2] };
  if (key !== "pace") return {};
  // Faster is higher, and a few steps of walking must not flatten the run.
  const ordered = values.filter((value) => value != null).sort((a, b) => a - b);
  return { dir: -1, range: () => [ordered[0] - 10, ordered[Math.floor(ordered.length * 0.97)] + 30] };
}

function drawTrace(figure, { time, pauses, series }, group, { cursor, plugins }) {
  const { series: key, unit } = figure.dataset;
  const values = series[key];
  const written = key === "pace" ? clock : String;
  const describe = (index) => `${values[index] == null ? "No reading" : `${written(values[index])} ${unit}`} at ${clock(time[index])}`;
  const pauseLines = guides("muted", (chart) => {
    const { top, height } = chart.bbox;
    return pauses.map((at) => chart.valToPos(at, "x", true)).map((x) => [x, top, x, top + height]);
  });
  const paceAxis = { incrs: TIME_STEPS, values: (_, ticks) => ticks.map(clock) };

  draw(
    figure.querySelector(".plot"),
    {
      cursor: { sync: { key: group }, ...cursor },
      plugins,
      scales: { x: { time: false }, y: yScale(key, values) },
      axes: [
        xAxis({ incrs: TIME_STEPS, values: (_, ticks) => ticks.map(clock) }),
        yAxis({ space: 24, size: 46, ...(key === "pace" && paceAxis) }),
      ],
      series: [{}, line(key, 1.1, { spanGaps: key === "rr", fill: FILLED.includes(key) ? colour(key, "26") : undefined })],
      hooks: { setCursor: [readout(figure.querySelector(".readout"), describe)], draw: [pauseLines] },
    },
    [time, values],
  );
}

for (const card of document.querySelectorAll("[data-traces]")) {
  const data = dataFrom(card.dataset.traces);
  const trim = trimming(card, data.left_out, clock);
  for (const figure of card.querySelectorAll(".trace")) drawTrace(figure, data, card.dataset.traces, trim);
}

// Two periods' best efforts against duration, and a threshold over time. Faster is always higher.

import { colour, dataFrom, dateAxis, dateText, draw, line, readout, yAxis } from "../chart.js";
import { durationAxis } from "./durations.js";

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.round(seconds % 60)}`.padStart(2, "0")}`;
const paceAxis = () => yAxis({ incrs: [1, 2, 5, 10, 15, 30, 60, 120, 300, 600], values: (_, ticks) => ticks.map(minutes) });

function drawCurves(card, { unit, is_pace, spans, names, curves: [shown, against] }) {
  const text = (value) => (value ? `${is_pace ? minutes(value) : value} ${unit}` : "none");
  const describe = (index) => `${names[index]}: ${text(shown[index])} against ${text(against[index])}`;
  draw(
    card.querySelector(".plot"),
    {
      scales: { x: { time: false }, y: is_pace ? { dir: -1 } : { range: (_, low, high) => [0, high * 1.05] } },
      axes: [durationAxis(spans, card), is_pace ? paceAxis() : yAxis()],
      series: [{}, line("edge", 1.5), is_pace ? line("pace", 2.5) : line("power", 2.5, { fill: colour("power", "1c") })],
      hooks: { setCursor: [readout(card.querySelector(".readout"), describe)] },
    },
    [spans.map(Math.log), against, shown],
  );
}

function drawThreshold(figure, { is_pace, days, values, texts }) {
  const times = days.map((day) => Date.parse(day) / 1000);
  const steps = { paths: uPlot.paths.stepped({ align: 1 }), points: { show: true, size: 6 } };
  draw(
    figure.querySelector(".plot"),
    {
      scales: { y: { dir: is_pace ? -1 : 1 } },
      axes: [dateAxis(times), is_pace ? paceAxis() : yAxis()],
      series: [{}, line(is_pace ? "pace" : "power", 2.5, steps)],
      hooks: { setCursor: [readout(figure.querySelector(".readout"), (n) => `${dateText(times[n])}: ${texts[n]}`)] },
    },
    [times, values],
  );
}

if (document.getElementById("curve-data")) drawCurves(document.getElementById("curve"), dataFrom("curve-data"));
if (document.getElementById("threshold-data")) drawThreshold(document.getElementById("threshold-chart"), dataFrom("threshold-data"));

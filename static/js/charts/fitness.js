// The fitness curve, dashed where it follows the plan. Pointing at a day shows it in the figures.

import { colour, dataFrom, dateAxis, dateScale, dateText, dates, draw, guides, line, readout, trueMinus, yAxis } from "../chart.js";

const holder = document.getElementById("chart");
const threshold = Number(holder.dataset.threshold);
const days = dataFrom("chart-data");
const times = dates(days, days.fitness.length);
// Over years, daily fatigue and form would bury the fitness line.
const thin = times.length > 800 ? 0.4 : 1;
const widths = { fatigue: thin, form: 1.25 * thin, fitness: 2.5 };
const names = Object.keys(widths);

function figure(name) {
  return readout(document.querySelector(`.figures .${name} dd`), (index) => {
    const value = Math.round(days[name][index]);
    return name === "form" && value > 0 ? `+${value}` : trueMinus(value);
  });
}

const caption = readout(document.getElementById("chart-caption"), (index) => {
  const day = dateText(times[index], { weekday: "short", day: "numeric", month: "short", year: "numeric" });
  return `${day}, ${index > days.latest ? "planned load" : "load"} ${Math.round(days.load[index])}`;
});

const thresholdLine = guides("form", (chart) => {
  const { left, width } = chart.bbox;
  const y = chart.valToPos(threshold, "y", true);
  return [[left, y, left + width, y]];
});

const done = (name) =>
  line(name, widths[name], { points: { show: days.latest < 2 }, fill: name === "fitness" ? colour(name, "1c") : undefined });
const planned = (name) => line(name, widths[name], { dash: [4 * devicePixelRatio, 3 * devicePixelRatio] });

draw(
  holder,
  {
    scales: {
      x: dateScale(times),
      y: { range: (_, low, high) => uPlot.rangeNum(Math.min(low, threshold), high, 0.05, true) },
    },
    axes: [dateAxis(times), yAxis({ size: 38 })],
    series: [{}, ...names.map(done), ...names.map(planned)],
    hooks: { setCursor: [caption, ...names.map(figure)], draw: [thresholdLine] },
  },
  [
    times,
    ...names.map((name) => days[name].map((value, index) => (index <= days.latest ? value : null))),
    ...names.map((name) => days[name].map((value, index) => (index >= days.latest ? value : null))),
  ],
);

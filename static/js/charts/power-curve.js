// Best power against duration, on a logarithmic time axis.

import { colour, dataFrom, draw, line, readout, xAxis, yAxis } from "../chart.js";

const TICKS = { 1: "1 s", 10: "10 s", 60: "1 min", 300: "5 min", 1200: "20 min", 3600: "1 h", 10800: "3 h" };
const card = document.getElementById("power-curve");
const { spans, names, ever, lately, model } = dataFrom("power-data");
const places = spans.map(Math.log);
const crowded = card.clientWidth < 600 ? ["300", "3600"] : [];
const ticks = Object.keys(TICKS).filter((span) => span <= spans.at(-1) && !crowded.includes(span));

const describe = (index) => `${names[index]}: ${lately[index] ? `${lately[index]} W lately, ` : ""}${ever[index]} W all time`;

draw(
  card.querySelector(".plot"),
  {
    scales: { x: { time: false }, y: { range: (_, low, high) => [0, high * 1.05] } },
    axes: [xAxis({ space: 1, splits: () => ticks.map(Math.log), values: () => ticks.map((span) => TICKS[span]) }), yAxis()],
    series: [
      {},
      line("edge", 1.5),
      line("power", 2.5, { fill: colour("power", "1c") }),
      line("form", 2, { dash: [4 * devicePixelRatio, 3 * devicePixelRatio] }),
    ],
    hooks: { setCursor: [readout(card.querySelector(".readout"), describe)] },
  },
  [places, ever, lately, model],
);

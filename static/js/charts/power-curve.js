// Best power against duration, on a logarithmic time axis.

import { colour, dataFrom, draw, line, readout, yAxis } from "../chart.js";
import { durationAxis } from "./durations.js";

const card = document.getElementById("power-curve");
const { spans, names, ever, lately } = dataFrom("power-data");
const places = spans.map(Math.log);

const describe = (index) => `${names[index]}: ${lately[index] ? `${lately[index]} W lately, ` : ""}${ever[index]} W all time`;

draw(
  card.querySelector(".plot"),
  {
    scales: { x: { time: false }, y: { range: (_, low, high) => [0, high * 1.05] } },
    axes: [durationAxis(spans, card), yAxis()],
    series: [
      {},
      line("edge", 1.5),
      line("power", 2.5, { fill: colour("power", "1c") }),
    ],
    hooks: { setCursor: [readout(card.querySelector(".readout"), describe)] },
  },
  [places, ever, lately],
);

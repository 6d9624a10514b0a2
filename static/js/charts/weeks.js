// Weekly load, as bars stacked by sport.

import { DAY, dataFrom, dateAxis, dateText, dates, draw, readout, yAxis } from "../chart.js";

const WEEK = 7 * DAY;
const card = document.getElementById("weeks");
const { totals, stacks, ...axis } = dataFrom("weeks-data");
const mondays = dates(axis, totals.length, WEEK);
const keys = card.querySelectorAll(".key");

function describe(week) {
  const parts = stacks.filter(([, loads]) => loads[week]).map(([name, loads]) => `${name} ${loads[week]}`);
  return [`Week from ${dateText(mondays[week])}: ${totals[week]}`, ...parts].join(" · ");
}

function someMondays({ width }) {
  const every = Math.ceil((mondays.length * 80) / width);
  return mondays.filter((_, week) => (mondays.length - 1 - week) % every === 0);
}

// Each bar rises from zero to the top of its share, so the tallest is drawn first.
const tops = stacks.map((_, level) => totals.map((_, week) => stacks.slice(0, level + 1).reduce((sum, [, loads]) => sum + loads[week], 0)));
const bars = stacks.map((_, level) => ({
  paths: uPlot.paths.bars({ size: [totals.length > 120 ? 1 : 0.75, 48] }),
  fill: () => getComputedStyle(keys[level]).getPropertyValue("--key"),
  width: 0,
  points: { show: false },
}));

draw(
  card.querySelector(".plot"),
  {
    scales: {
      x: { range: () => [Math.min(mondays[0], mondays.at(-1) - 5 * WEEK) - WEEK / 2, mondays.at(-1) + WEEK / 2] },
      y: { range: (_, low, high) => [0, high * 1.05] },
    },
    axes: [dateAxis(mondays, mondays.length < 43 && { splits: someMondays }), yAxis()],
    series: [{}, ...bars.reverse()],
    hooks: { setCursor: [readout(card.querySelector(".readout"), describe)] },
  },
  [mondays, ...tops.reverse()],
);

// A wellness measure by day, over the band of its normal range.

import { colour, dateAxis, dateScale, dateText, dates, draw, line, readout, yAxis } from "../chart.js";

function drawTrend(figure) {
  const { digits, values, low, high, ...axis } = JSON.parse(figure.querySelector("script").textContent);
  const times = dates(axis, values.length);
  const dense = values.length > 400;
  const outside = values.map((value, day) => (value != null && low[day] != null && (value < low[day] || value > high[day]) ? value : null));
  // A reading with none beside it would leave no line.
  const alone = values.map((value, day) => (values[day - 1] == null && values[day + 1] == null ? value : null));

  function describe(day) {
    const reading = values[day] == null ? "no reading" : `${values[day].toFixed(digits)} ${figure.dataset.unit}`.trim();
    const range = low[day] == null ? "" : `, range ${low[day].toFixed(digits)}–${high[day].toFixed(digits)}`;
    return `${dateText(times[day])}: ${reading}${range}`;
  }

  const dots = (name, size) => line(name, 0, { paths: () => null, points: { show: true, size, width: 0, fill: colour(name) } });
  draw(
    figure.querySelector(".plot"),
    {
      scales: { x: dateScale(times) },
      axes: [dateAxis(times), yAxis({ space: 26, size: 36 })],
      series: [{}, line("line", 0), line("line", 0), line("fitness", dense ? 0.4 : 1.25), dots("fitness", 4), dots("form", dense ? 2 : 5)],
      bands: [{ series: [1, 2], fill: colour("fitness", "26") }],
      hooks: { setCursor: [readout(figure.querySelector(".readout"), describe)] },
    },
    [times, high, low, values, alone, outside],
  );
}

document.querySelectorAll(".trend").forEach(drawTrend);

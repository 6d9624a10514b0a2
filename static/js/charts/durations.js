// A logarithmic axis of durations, for curves whose x values are the logarithms of `spans`.

import { xAxis } from "../chart.js";

const TICKS = { 1: "1 s", 10: "10 s", 60: "1 min", 300: "5 min", 1200: "20 min", 3600: "1 h", 10800: "3 h" };

export function durationAxis(spans, card) {
  const crowded = card.clientWidth < 600 ? ["300", "3600"] : [];
  const ticks = Object.keys(TICKS).filter((span) => span >= spans[0] && span <= spans.at(-1) && !crowded.includes(span));
  return xAxis({ space: 1, splits: () => ticks.map(Math.log), values: () => ticks.map((span) => TICKS[span]) });
}

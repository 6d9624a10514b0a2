// What every chart shares: colours from the style sheet, axes, sizing, touch and the readout.

export const DAY = 86400;
const FONT = "12px Inter, system-ui, sans-serif";

const setting = (element, name) => getComputedStyle(element).getPropertyValue(`--${name}`).trim();

// A function, so that a redraw picks up the other colour scheme.
export const colour = (name, alpha = "") => () => setting(document.body, name) + alpha;
export const dataFrom = (id) => JSON.parse(document.getElementById(id).textContent);
export const trueMinus = (number) => `${number}`.replace("-", "−");
export const line = (name, width, more) => ({ stroke: colour(name), width, points: { show: false }, ...more });

// Each is a step after the one before it, except where the data jumps over years of silence.
export function dates({ from, jumps = {} }, count, step = DAY) {
  const anchors = { 0: from, ...jumps };
  let time;
  return Array.from({ length: count }, (_, n) => (time = n in anchors ? Date.parse(anchors[n]) / 1000 : time + step));
}

export const dateText = (time, parts = { day: "numeric", month: "short", year: "numeric" }) =>
  new Date(time * 1000).toLocaleDateString("en-GB", { timeZone: "UTC", ...parts });

const axis = { stroke: colour("muted"), font: FONT, ticks: { show: false } };
export const xAxis = (more) => ({ ...axis, grid: { show: false }, size: 26, space: 70, ...more });
export const yAxis = (more) => ({
  ...axis,
  grid: { stroke: colour("line"), width: 1 },
  size: 42,
  values: (_, ticks) => ticks.map(trueMinus),
  ...more,
});

export function dateAxis(times, more) {
  const parts = times.at(-1) - times[0] > 300 * DAY ? { month: "short", year: "numeric" } : { day: "numeric", month: "short" };
  return xAxis({ values: (_, ticks) => ticks.map((tick) => (tick % DAY ? "" : dateText(tick, parts))), ...more });
}

// At least a week wide, so that a first reading or two have an axis to stand on.
export const dateScale = (times) => ({ range: () => [Math.min(times[0], times.at(-1) - 6 * DAY), times.at(-1)] });

// A cursor hook that describes the point under the cursor, and restores the text afterwards.
export function readout(element, describe) {
  const resting = [...element.childNodes];
  return ({ cursor }) => element.replaceChildren(...(cursor.idx == null ? resting : [describe(cursor.idx)]));
}

// A draw hook for dotted lines, given as [x0, y0, x1, y1] in canvas pixels.
export const guides = (name, place) => (chart) => {
  const { ctx } = chart;
  ctx.save();
  ctx.strokeStyle = colour(name)();
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([devicePixelRatio, 3 * devicePixelRatio]);
  ctx.beginPath();
  for (const [x0, y0, x1, y1] of place(chart)) {
    ctx.moveTo(x0, y0);
    ctx.lineTo(x1, y1);
  }
  ctx.stroke();
  ctx.restore();
};

export function draw(holder, options, data) {
  const size = () => ({ width: holder.clientWidth, height: Number(setting(holder, "height")) });
  const chart = new uPlot(
    {
      ...size(),
      padding: [8, 26, 0, 0],
      legend: { show: false },
      tzDate: (time) => uPlot.tzDate(new Date(time * 1000), "UTC"),
      ...options,
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false }, ...options.cursor },
    },
    data,
    holder,
  );
  new ResizeObserver(() => chart.setSize(size())).observe(holder);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.redraw(false, true));
  document.fonts.ready.then(() => chart.redraw(false, true));
  followTouch(chart);
  return chart;
}

// uPlot listens only to the mouse.
function followTouch({ over }) {
  const asMouse = ({ touches: [{ clientX, clientY }] }) => over.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY }));
  over.addEventListener("touchmove", asMouse, { passive: true });
  over.addEventListener("touchend", () => over.dispatchEvent(new MouseEvent("mouseleave")));
}

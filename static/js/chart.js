// The fitness chart. Pointing at a day shows its values in the figures above.

const holder = document.getElementById("chart");
const caption = document.getElementById("chart-caption");
const restingCaption = caption.textContent;
const days = JSON.parse(document.getElementById("chart-data").textContent);
const seconds = days.fitness.map((_, index) => Date.parse(days.from) / 1000 + index * 86400);

const DAY = 86400;
const FONT = "12px Inter, system-ui, sans-serif";
const setting = (name) => getComputedStyle(holder).getPropertyValue(`--${name}`).trim();
const colour = (name, alpha = "") => () => setting(name) + alpha;
const size = () => ({ width: holder.clientWidth, height: Number(setting("height")) });
const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
const dateText = (time, parts) => new Date(time * 1000).toLocaleDateString("en-GB", { timeZone: "UTC", ...parts });

function showDay({ cursor }) {
  const index = cursor.idx ?? seconds.length - 1;
  for (const name of ["fitness", "fatigue", "form"]) {
    const value = Math.round(days[name][index]);
    document.querySelector(`.figures .${name} dd`).textContent = name === "form" ? signed(value) : value;
  }
  const day = dateText(seconds[index], { weekday: "short", day: "numeric", month: "long", year: "numeric" });
  caption.textContent = cursor.idx == null ? restingCaption : `${day}, load ${Math.round(days.load[index])}`;
}

function dateLabels(_, ticks) {
  const long = seconds.length > 300;
  const parts = long ? { month: "short", year: "numeric" } : { day: "numeric", month: "short" };
  return ticks.map((tick) => (tick % DAY ? "" : dateText(tick, parts)));
}

const line = (name, width, more) => ({ stroke: colour(name), width, points: { show: seconds.length < 3 }, ...more });
const axis = { stroke: colour("muted"), font: FONT, ticks: { show: false } };
const chart = new uPlot(
  {
    ...size(),
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    tzDate: (time) => uPlot.tzDate(new Date(time * 1000), "UTC"),
    scales: { x: { range: (_, first, last) => [Math.min(first, seconds.at(-1) - 6 * DAY), seconds.at(-1)] } },
    axes: [
      { ...axis, grid: { show: false }, size: 30, space: 70, values: dateLabels },
      { ...axis, grid: { stroke: colour("line"), width: 1 }, size: 36, values: (_, ticks) => ticks.map((tick) => `${tick}`.replace("-", "−")) },
    ],
    series: [
      {},
      line("fatigue", 1),
      line("form", 1.25),
      line("fitness", 2.5, { fill: colour("fitness", "1c") }),
      { stroke: colour("form", "99"), width: 1, dash: [4, 5], points: { show: false } },
    ],
    hooks: { setCursor: [showDay] },
  },
  [seconds, days.fatigue, days.form, days.fitness, seconds.map(() => Number(holder.dataset.threshold))],
  holder,
);

new ResizeObserver(() => chart.setSize(size())).observe(holder);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.redraw(false, true));
document.fonts.ready.then(() => chart.redraw(false, true));

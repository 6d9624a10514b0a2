// Greys out what does not count, and ties the trim's two sliders to the charts.

import { colour } from "../chart.js";

export function trimming(card, leftOut, clock) {
  const fold = card.querySelector(".trim");
  if (!fold) return {};
  const [first, last] = fold.querySelectorAll("input[type=range]");
  const charts = [];

  function show() {
    for (const end of [first, last]) {
      end.ariaValueText = end.labels[0].querySelector("output").value = clock(end.valueAsNumber);
    }
    for (const chart of charts) chart.redraw(false);
  }

  function shade(chart) {
    const { ctx, bbox } = chart;
    const x = (second) => Math.min(chart.valToPos(second, "x", true), bbox.left + bbox.width);
    ctx.save();
    ctx.fillStyle = colour("muted", "40")();
    for (const [from, to] of [...leftOut, [0, first.valueAsNumber], [last.valueAsNumber, Number(last.max)]]) {
      // Wide enough to see, even for a spike of one second.
      if (from < to) ctx.fillRect(x(from), bbox.top, Math.max(x(to) - x(from), 2 * devicePixelRatio), bbox.height);
    }
    ctx.restore();
  }

  function select(chart) {
    const { left, width } = chart.select;
    if (width < 5) return;
    const reachesEnd = left + width >= chart.over.clientWidth - 1;
    first.value = chart.posToVal(left, "x");
    last.value = reachesEnd ? last.max : chart.posToVal(left + width, "x");
    chart.setSelect({ width: 0, height: 0 }, false);
    fold.open = true;
    show();
  }

  fold.addEventListener("input", show);
  // A trim that was not saved must not look as if it had been.
  fold.addEventListener("toggle", () => {
    if (!fold.open) first.form.reset();
    show();
  });
  show();
  return {
    cursor: { drag: { x: true, y: false, setScale: false } },
    plugins: [{ hooks: { ready: (chart) => charts.push(chart), draw: shade, setSelect: select } }],
  };
}

// Conveniences only: every page works without them.

const menu = document.querySelector(".menu");
for (const moved of ["click", "focusin"]) {
  document.addEventListener(moved, ({ target }) => {
    if (menu && !menu.contains(target)) menu.open = false;
  });
}
document.addEventListener("keydown", ({ key }) => {
  if (!menu?.open || key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// htmx gives the focus back only to an element with an id. Otherwise it goes to the same control
// in what was swapped in, or else to the first.
const CONTROLS = "a[href], button, summary, select, textarea, input:not([type=hidden])";
const likeness = (control) => [control.tagName, control.name, control.textContent].join();
let focused = null;
document.addEventListener("htmx:beforeSwap", () => (focused = document.activeElement));
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  const controls = [...target.querySelectorAll(CONTROLS)];
  const same = controls.find((control) => likeness(control) === likeness(focused));
  (same ?? controls[0])?.focus({ preventScroll: true });
});

// Arrow keys change a list at every step, so only a pointer's choice submits it.
let isTyping = false;
document.addEventListener("keydown", () => (isTyping = true));
document.addEventListener("pointerdown", () => (isTyping = false));

document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (sends && event.target.matches("[data-send-on-enter]")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]") && !isTyping) target.form.requestSubmit();
  // Being well clears the symptoms, which also folds them away.
  if (target.name === "sick" && !target.checked) {
    for (const box of target.form.querySelectorAll(".when-ill input")) box.checked = false;
  }
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select-all]")) target.select();
});

const zones = document.querySelector("[data-detect-zone]") && document.querySelector("#id_timezone");
if (zones?.value === "UTC") {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zones.options].some((option) => option.value === here)) zones.value = here;
}

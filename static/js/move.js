// Moving a workout: drag it, or press its handle and then choose a day by arrow keys or a tap.
// Without this script, the handle leads to a form that does the same.

const mover = document.querySelector("#mover");
const status = document.querySelector("#moving");
const days = [...document.querySelectorAll("[data-day]")];
const across = Number(document.querySelector("[data-days-across]").dataset.daysAcross);
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };

let held = null;
let target = null;

function pickUp(workout) {
  held = workout;
  held.classList.add("held");
}

function aimAt(day) {
  target?.classList.remove("target");
  target = day;
  target?.classList.add("target");
}

function letGo() {
  held?.classList.remove("held");
  held = null;
  aimAt(null);
  status.textContent = "";
}

function dropOn(day) {
  if (day && !day.contains(held)) {
    mover.action = held.dataset.move;
    mover.elements.day.value = day.dataset.day;
    mover.elements.revision.value = held.dataset.revision;
    // The fragment brings the focus back to the workout in its new place.
    mover.elements.next.value = `${location.pathname}${location.search}#${held.querySelector(".handle").id}`;
    mover.submit();
  }
  letGo();
}

function step(by) {
  aimAt(days[target ? days.indexOf(target) + by : 0] ?? target);
  target.scrollIntoView({ block: "nearest" });
  status.textContent = `Move to ${target.dataset.name}? Enter confirms, Escape cancels.`;
}

document.addEventListener("click", (event) => {
  const handle = event.target.closest(".handle");
  if (held) {
    event.preventDefault();
    dropOn(event.target.closest("[data-day]"));
  } else if (handle && days.length) {
    event.preventDefault();
    handle.focus();
    pickUp(handle.closest("[data-move]"));
    aimAt(handle.closest("[data-day]"));
    status.textContent = `Moving ${held.dataset.title}. Tap a day, or use the arrow keys and Enter.`;
  }
});

document.addEventListener("keydown", (event) => {
  if (!held) return;
  if (event.key === "Escape" || event.key === "Tab") return letGo();
  if (event.key in STEPS) step(STEPS[event.key]);
  else if (event.key === "Enter" || event.key === " ") dropOn(target);
  else return;
  event.preventDefault();
});

document.addEventListener("dragstart", (event) => {
  const workout = event.target.closest?.("[data-move]");
  if (!workout) return;
  letGo();
  pickUp(workout);
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setData("text/plain", workout.dataset.title);
});

for (const type of ["dragenter", "dragover"]) {
  document.addEventListener(type, (event) => {
    if (!held) return;
    aimAt(event.target.closest?.("[data-day]"));
    if (target) event.preventDefault();
  });
}

document.addEventListener("drop", (event) => {
  if (!held) return;
  event.preventDefault();
  dropOn(target);
});

document.addEventListener("dragend", letGo);

// A slider's figure follows it at once, ahead of the effect that the server works out.

document.addEventListener("input", ({ target }) => {
  const figure = target.closest(".slider")?.querySelector("output");
  const value = target.valueAsNumber;
  if (figure) figure.value = value.toFixed(Number.isInteger(value) ? 0 : 2);
});

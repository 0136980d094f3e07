// Stops a paste that is too large before it is sent: the server could not hand back one of several megabytes.
const text = document.querySelector("[data-max-bytes]");
text.addEventListener("input", () => text.setCustomValidity(""));
text.form.addEventListener("submit", (event) => {
  if (new Blob([text.value]).size <= Number(text.dataset.maxBytes)) return;
  event.preventDefault();
  event.stopPropagation();
  text.closest("details")?.setAttribute("open", "");
  text.setCustomValidity(text.dataset.tooLarge);
  text.reportValidity();
});

// Says that a file is too large before the browser spends minutes sending it.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("input[data-max-bytes]")) return;
  const tooLarge = target.files[0]?.size > Number(target.dataset.maxBytes);
  target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
  if (tooLarge) target.reportValidity();
});

// Draws the faces as they are typed, and lets Enter move on to the next roll.
(() => {
  const fields = [...document.querySelectorAll("input[data-dice]")];
  const facesOf = (field) => field.value.normalize("NFKC").replace(/[\s,;.+/-]/g, "");
  const isFull = (field) => new RegExp(`^[1-6]{${field.dataset.dice}}$`).test(facesOf(field));

  function draw(field) {
    const due = Number(field.dataset.dice);
    const faces = facesOf(field).slice(0, due + 10);
    const row = document.createElement("span");
    row.className = `dice ${field.dataset.marks}`;
    for (let place = 0; place < Math.max(due, faces.length); place++) {
      const face = faces[place];
      const die = row.appendChild(document.createElement("i"));
      const right = /[1-6]/.test(face ?? "");
      die.className = face === undefined ? "unrolled" : `${right ? `d${face}` : ""} ${right && place < due ? "" : "surplus"}`;
    }
    field.parentElement.querySelector(".throw-faces").replaceChildren(row);
  }

  const nextOpen = (field) => fields.slice(fields.indexOf(field) + 1).find((other) => !isFull(other));

  for (const field of fields) {
    draw(field);
    field.addEventListener("input", () => draw(field));
    // Enter moves on while rolls are open. Moving by itself would put a face too many into the next roll unseen.
    field.addEventListener("keydown", (event) => {
      const next = event.key === "Enter" && nextOpen(field);
      if (!next) return;
      event.preventDefault();
      next.focus();
    });
  }
})();

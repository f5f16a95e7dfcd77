"use strict";
// Copies text, and writes the command for another env count or GPU. It works out no figure of its own.
const byId = (id) => document.getElementById(id);

async function copy(block) {
  try {
    await navigator.clipboard.writeText(block.textContent);
    return true;
  } catch {
    // A page that is served over plain HTTP has no `navigator.clipboard`.
    getSelection().selectAllChildren(block);
    return document.execCommand("copy");
  }
}

for (const box of document.querySelectorAll(".paste")) {
  const [button, said, block] = ["button", "[role=status]", "pre"].map((css) => box.querySelector(css));
  button.hidden = false;
  button.addEventListener("click", async () => {
    said.textContent = (await copy(block)) ? "Copied" : "Selected; now copy it";
  });
  button.addEventListener("blur", () => (said.textContent = ""));
}

// Returns the number in a field, or NaN once it has said what is wrong.
function read(field, pattern) {
  const { least, most, complaint } = field.dataset;
  const number = Number(pattern.exec(field.value.trim())?.[1].replace(/[,_ ]/g, ""));
  const good = number >= Number(least) && number <= Number(most);
  field.setAttribute("aria-invalid", String(!good));
  if (!good) byId("complaint").textContent += `${complaint} `;
  return good ? number : NaN;
}

// The page holds every word already quoted, so only digits come from the fields.
function writeCommand() {
  const [envs, card, size, command] = ["envs", "card", "size", "command"].map(byId);
  const bySize = card.selectedOptions[0].id === "by-size";
  size.parentElement.hidden = !bySize;
  byId("complaint").textContent = "";
  const count = read(envs, /^(\d+|\d{1,3}(?:[,_ ]\d{3})+)$/);
  const gib = bySize ? read(size, /^(\d+(?:\.\d+)?) ?(?:gi?b?)?$/i) : 0;
  const gpu = bySize ? `${card.value}${gib}GiB` : card.value;
  command.textContent = [byId("trial").dataset.start, `${envs.dataset.flag}${count}`, gpu].join(" ").trim();
  command.closest(".paste").hidden = Number.isNaN(count + gib);
}

if (byId("trial")) {
  byId("trial").hidden = false;
  byId("trial").addEventListener("input", writeCommand);
  addEventListener("pageshow", writeCommand); // After Back, the browser has refilled the fields by then.
  writeCommand();
}

"use strict";
// Answers "what about this many envs, on that GPU?" from the sampled curves.
const { buffers, curves, num_envs: rules } = JSON.parse(document.getElementById("data").textContent);
const [envs, card, size, answer, tried] = ["envs", "card", "size", "answer", "tried"].map((id) =>
  document.getElementById(id),
);
const counts = curves.num_envs;
const most = counts[counts.length - 1];
const GIB = 2 ** 30;

const whole = (value) => Math.round(value).toLocaleString("en-US");
function bytes(value) {
  if (value >= GIB) return `${(value / GIB).toFixed(1)} GiB`;
  return value >= 2 ** 20 ? `${Math.round(value / 2 ** 20)} MiB` : `${Math.round(value / 2 ** 10)} KiB`;
}
const usable = (buffer) => buffer.current % (buffer.limit + 1);

// Between two samples, a power law: exact for demand that is linear or quadratic.
function at(series, count) {
  const high = Math.max(counts.findIndex((sample) => sample >= count), 1);
  const [x0, x1, y0, y1] = [counts[high - 1], counts[high], series[high - 1], series[high]];
  if (!y0 || !y1) return y0 + ((y1 - y0) * (count - x0)) / (x1 - x0);
  return Math.round(y0 * (y1 / y0) ** (Math.log(count / x0) / Math.log(x1 / x0)));
}

function runs(count, budget, asPlanned) {
  const holds = ([name, buffer]) =>
    asPlanned ? at(curves.recommended[name], count) <= buffer.limit : at(curves.expected[name], count) <= usable(buffer);
  return (
    count <= (curves.max_envs_for_materials ?? Infinity) &&
    at(curves.total_device[asPlanned ? "leanest" : "current"], count) <= budget &&
    Object.entries(buffers).every(holds)
  );
}

function largest(budget, asPlanned) {
  if (runs(most, budget, asPlanned)) return `over ${whole(most)}`;
  let [low, high] = [0, most];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (runs(middle, budget, asPlanned)) low = middle;
    else high = middle;
  }
  const valid = low - (low % rules.multiple_of);
  return valid >= rules.minimum ? whole(valid) : "none";
}

function sentences(count, budget) {
  const [current, leanest] = ["current", "leanest"].map((kind) => at(curves.total_device[kind], count));
  const found = [`${whole(count)} envs take about ${bytes(current)} as configured.`];
  found.push(`With the smallest safe capacities they take ${bytes(leanest)}.`);
  if (budget < Infinity) {
    found.push(`That ${leanest <= budget ? "fits" : "does not fit"} the budget of ${bytes(budget)}.`);
    found.push(`Most envs: ${largest(budget, false)} as configured, ${largest(budget, true)} as planned.`);
  }
  if (count % rules.multiple_of || count < rules.minimum) found.push("The learner will reject this count.");
  return found.join(" ");
}

function update() {
  const count = Number(envs.value);
  tried.hidden = !Number.isInteger(count) || count < 1 || count > most;
  if (tried.hidden) {
    answer.textContent = `Give a whole number of envs from 1 to ${whole(most)}.`;
    return;
  }
  answer.textContent = sentences(count, size.value > 0 ? size.value * GIB * curves.budget_share : Infinity);
  Object.entries(buffers).forEach(([name, buffer], row) => {
    const [expected, recommended] = [curves.expected, curves.recommended].map((series) => at(series[name], count));
    const cells = tried.tBodies[0].rows[row].cells;
    const status = usable(buffer) < expected ? "overflow" : usable(buffer) < recommended ? "tight" : "ok";
    const amount = buffer.unit === "bytes" ? bytes : whole;
    [cells[2].textContent, cells[3].textContent, cells[4].textContent] = [amount(expected), amount(recommended), status];
    cells[4].className = `status ${status}`;
  });
  for (const line of document.querySelectorAll("[data-axis]")) {
    const [low, high, start, end] = line.dataset.axis.split(" ").map(Number);
    const share = Math.max(Math.log(count / low) / Math.log(high / low), 0);
    line.setAttribute("transform", `translate(${start + share * (end - start)})`);
  }
}

envs.addEventListener("input", update);
card.addEventListener("change", () => {
  size.value = card.value;
  update();
});
size.addEventListener("input", () => {
  card.selectedIndex = -1;
  update();
});
document.getElementById("trial").hidden = false;
update();

// @ts-check
// Draws each screen that the server sends. Names only ever become text nodes, never markup.

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {boolean} turn
 * @property {boolean} character
 * @property {"unhurt" | "hurt" | "bloodied" | "down" | null} health
 * @property {string | null} detail
 * @property {string[]} conditions
 */

/** @typedef {{ round: number | null, over: boolean, rows: Row[] }} Screen */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {Row} row */
function drawRow(row) {
  const conditions = row.conditions.map((condition) => element("span", "condition", condition));
  const item = element(
    "li",
    `${row.character ? "character" : "creature"} ${row.health ?? ""}`,
    element("bdi", "name", row.name),
    element("span", "conditions", ...conditions),
    element("span", "health", row.detail ?? row.health ?? ""),
  );
  if (row.turn) item.setAttribute("aria-current", "true");
  return item;
}

/** Finds the largest type at which every row shows. The style sets a smallest size, and a phone's. */
function fit() {
  const root = document.documentElement;
  for (let percent = 100; percent > 10; percent -= 2) {
    root.style.setProperty("--shrink", String(percent / 100));
    if (root.scrollHeight <= root.clientHeight) break;
  }
}

/** @param {Screen} screen */
function draw({ round, over, rows }) {
  const actor = rows.find((row) => row.turn);
  part("round").textContent =
    round === null ? "Waiting for the fight" : over ? "The fight is over" : `Round ${String(round)}`;
  part("turn").textContent = actor ? `${actor.name}’s turn` : "";
  part("order").replaceChildren(...rows.map(drawRow));
  fit();
  document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

addEventListener("resize", fit);

const events = new EventSource("events");
events.addEventListener("message", (/** @type {MessageEvent<string>} */ event) => {
  /** @type {unknown} */
  const screen = JSON.parse(event.data);
  part("lost").hidden = true;
  draw(/** @type {Screen} */ (screen));
});
events.addEventListener("error", () => {
  part("lost").hidden = false;
});

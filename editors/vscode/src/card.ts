// Draws one of the server's cards. The panel makes elements of it, and the Markdown preview HTML.

export type Section =
  | { kind: "title" | "text" | "code"; value: string }
  | { kind: "indicator"; value: [bars: number, text: string] }
  | { kind: "named" | "heading"; value: [lead: string, text: string] }
  | { kind: "list" | "chart"; value: string[] }
  | { kind: "table"; value: { rows: string[][]; textColumns: number } };

export type Card = Section[];

/** Makes an element. A child that is a string is a user's words, and must stay text. */
export type Make<T> = (tag: string, className: string, ...children: (string | T)[]) => T;

export function drawCard<T>(card: Card, make: Make<T>): T {
  return make("div", "enc-card", ...card.map((section) => drawSection(section, make)));
}

function drawSection<T>({ kind, value }: Section, make: Make<T>): T {
  switch (kind) {
    case "title":
      return make("p", "title", value);
    case "indicator":
      return make("p", `indicator bars-${String(value[0])}`, value[1]);
    case "text":
      return make("p", "", value);
    case "named":
      return make("p", "named", make("strong", "", `${value[0]}. `), value[1]);
    case "heading":
      return make("p", "heading", make("em", "", `${value[0]} `), value[1]);
    case "list":
      return make("ul", "", ...value.map((item) => make("li", "", item)));
    case "code":
      return make("pre", "", value);
    case "chart":
      return make("pre", "", value.join("\n"));
    case "table": {
      const rows = value.rows.map((cells, row) => {
        const cell = (text: string, column: number): T =>
          make(row === 0 ? "th" : "td", column < value.textColumns ? "" : "figure", text);
        return make("tr", "", ...cells.map(cell));
      });
      return make("table", "", make("tbody", "", ...rows));
    }
  }
}

// Takes the README's picture. screenshot.sh prepares what it needs.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Editor, eventually } from "../test/support/editor.mjs";
import { ROOT } from "./paths.mjs";

const WIDTH = 590;
const MARGIN = 14;
const LARGEST = 250_000;

const settings = {
  "workbench.colorTheme": "Dark Modern",
  "workbench.colorCustomizations": {
    "editorInlayHint.foreground": "#c8c8c8",
    "editorInlayHint.background": "#ffffff14",
    "editorHoverWidget.background": "#282828",
    "editorCursor.foreground": "#00000000",
  },
  "workbench.activityBar.location": "hidden",
  "workbench.editor.editorActionsLocation": "hidden",
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "'JetBrains Mono', 'DejaVu Sans Mono'",
  "editor.fontSize": 17,
  "editor.inlayHints.fontSize": 14,
  "editor.lineHeight": 26,
  "editor.padding.top": MARGIN,
  "editor.lineNumbers": "off",
  "editor.glyphMargin": false,
  "editor.minimap.enabled": false,
  "editor.guides.indentation": false,
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
  "editor.renderLineHighlight": "none",
  "editor.overviewRulerBorder": false,
  "editor.hideCursorInOverviewRuler": true,
  "editor.scrollBeyondLastLine": false,
  "editor.scrollbar.vertical": "hidden",
  "editor.scrollbar.horizontal": "hidden",
};

/** What no setting reaches: the window's own font, and the status bar's other items. */
const STYLE = `
  .monaco-workbench, .codelens-decoration { font-family: Inter, "DejaVu Sans" !important; }
  .statusbar-item:not([id="enc.enc.rating"]) { display: none !important; }
  .statusbar .left-items { padding-left: 18px; }
`;

const editor = await Editor.start({
  files: { "ford.enc": readFileSync(join(ROOT, "examples/ford.enc"), "utf8") },
  settings,
  window: { viewport: { width: WIDTH, height: 900 }, deviceScaleFactor: 2 },
});
try {
  const { page } = editor;
  await editor.open("ford.enc");
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await page.addStyleTag({ content: STYLE });
  await editor.line(/encounter.*XP/).waitFor();
  await page.locator(".codelens-decoration a").first().waitFor();
  await editor.goTo("encounter");

  // The status bar's breakdown is the title's too, but it opens below the text and not over it.
  const tooltip = await editor.pointAtRating();
  const last = await page.locator(".view-line", { hasText: /\S/ }).last().boundingBox();
  const spare = (await tooltip.boundingBox()).y - (last.y + last.height) - MARGIN;
  const height = Math.ceil(page.viewportSize().height - spare);
  await page.mouse.move(0, 0);
  await tooltip.waitFor({ state: "hidden" });
  await page.setViewportSize({ width: WIDTH, height });
  await eventually(async () => assert.ok((await editor.rating.boundingBox()).y < height));
  await editor.pointAtRating();

  const top = (await page.locator(".part.editor").boundingBox()).y;
  const clip = { x: 0, y: top, width: WIDTH, height: height - top };
  const picture = await page.screenshot({ clip, animations: "disabled" });
  assert.ok(picture.length < LARGEST, `The picture has ${picture.length} bytes.`);
  mkdirSync(join(ROOT, "docs"), { recursive: true });
  writeFileSync(join(ROOT, "docs/screenshot.png"), picture);
} finally {
  await editor.stop();
}

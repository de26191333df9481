import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { EditorView } from "codemirror";

const frame = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--text)", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters": { background: "transparent", color: "var(--dim)", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff0a" },
    ".cm-cursor": { borderLeftColor: "var(--accent)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#2c4a63" },
    ".cm-tooltip, .cm-panels": { background: "var(--raised)", border: "1px solid var(--line)" },
  },
  { dark: true },
);

const colors = HighlightStyle.define([
  { tag: tags.keyword, color: "#c4a7f5" },
  { tag: tags.string, color: "#9fdc9a" },
  { tag: [tags.number, tags.bool, tags.null], color: "#f5bd7a" },
  { tag: tags.comment, color: "#8b9ab0", fontStyle: "italic" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#7cc4fa" },
  { tag: tags.typeName, color: "#5eead4" },
]);

export const theme = [frame, EditorView.lineWrapping, syntaxHighlighting(colors)];

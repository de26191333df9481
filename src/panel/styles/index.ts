import base from "./base.css?inline";
import panels from "./panels.css?inline";
import sections from "./sections.css?inline";

export const PANEL_STYLES = [base, panels, sections];

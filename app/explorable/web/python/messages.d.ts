// Generated from runtime/messages.py and requests.py by `python3 build.py check --fix`.
export type Request =
  | { kind: "call"; name: string; arguments: Record<string, any> }
  | { kind: "open"; query: string }
  | { kind: "preset"; query: string }
  | { kind: "set"; key: string; text: string; held: boolean }
  | { kind: "act"; name: string; arguments: Record<string, any> }
  | { kind: "drag"; plot: string; handle: number; u: number; v: number; held: boolean }
  | { kind: "nudge"; plot: string; handle: number; across: number; up: number }
  | { kind: "step"; by: number }
  | { kind: "hide"; names: Array<string> }
  | { kind: "pin"; pinned: boolean }
  | { kind: "redraw" }
  | { kind: "resume" }
  | { kind: "describe"; tables: boolean }
  | { kind: "link" }
  | { kind: "picture"; plot: string }
  | { kind: "film" }
  | { kind: "film_frame"; query: string; at_pass: number }
  | { kind: "downloads" }
  | { kind: "download"; index: number; suffix: string };
export interface Control {
  text: string;
  options?: Array<[string, string]>;
  position?: number;
  min?: number;
  max?: number;
  step?: number;
  ends?: Array<number>;
  mark?: [number, string, number] | null;
}
export interface PlotView {
  title: string;
  equal: boolean;
  handles: Array<[string, number, number]>;
}
export interface View {
  slots: Record<string, string>;
  controls: Record<string, Control>;
  disabled: Array<string>;
  plots: Record<string, PlotView>;
  link: string;
  unlinked: Array<string>;
  unfinished: boolean;
}
export interface Paint {
  document?: string;
  patch?: string;
  arrays?: Array<[string, number]>;
}
export interface OwnRecord {
  name: string;
  choice: Record<string, string>;
  names: Array<string>;
  numbers: string;
}
export interface Save {
  record: OwnRecord;
  text: string | null;
}
export interface Reply {
  result?: any;
  view?: View;
  paint?: Paint;
  save?: Save;
  alert?: string;
  refused?: boolean;
  needs?: Array<string>;
  failure?: string;
  traceback?: string;
}
export interface Description {
  summaries: Record<string, string>;
  stills: Record<string, string>;
  tables: string;
}

export const STYLE = `
:root { color-scheme: light dark; --paper: #fdfcf9; --panel: #f3f1ea; --ink: #22211e; --soft: #66635a; --line: #d9d5c9; --wash: 90%; --solid: 52%; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #191a1d; --panel: #222428; --ink: #e6e4de; --soft: #a3a19a; --line: #3a3d44; --wash: 36%; --solid: 74%; }
}
* { box-sizing: border-box; }
body { margin: 0; height: 100dvh; display: grid; grid-template: minmax(0, 1fr) / 25rem minmax(0, 1fr); background: var(--paper); color: var(--ink); font: 14px/1.4 system-ui, sans-serif; }
aside, main { display: flex; flex-direction: column; min-height: 0; }
aside { gap: .6rem; padding: 1rem; background: var(--panel); border-right: 1px solid var(--line); }
h1 { margin: 0; font-size: 1.1rem; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: .8rem; font-weight: 600; color: var(--soft); }
input, textarea, button { font: inherit; color: inherit; background: var(--paper); border: 1px solid var(--line); border-radius: 5px; padding: .35rem .6rem; }
button:enabled { cursor: pointer; }
button:disabled { opacity: .45; }
:focus-visible { outline: 2px solid #3b82f6; outline-offset: -2px; }
#cast { flex: 1; margin: 0; padding: 0; list-style: none; overflow-y: auto; }
#cast button { display: grid; grid-template-columns: minmax(0, 1fr) 9rem 2.8rem; gap: .5rem; align-items: center; width: 100%; padding: .2rem .4rem; border: 0; background: none; text-align: left; }
#cast button:hover, #cast [aria-pressed=true] { background: oklch(var(--wash) .06 var(--hue)); }
#cast svg { width: 100%; height: 1.1rem; fill: oklch(var(--solid) .14 var(--hue)); border-bottom: 1px solid var(--line); }
.name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.count, .note, kbd { color: var(--soft); }
.count { text-align: right; font-variant-numeric: tabular-nums; }
#network { display: block; width: 100%; font-size: 9px; }
#network > path { fill: none; stroke: var(--soft); }
#network g { cursor: pointer; }
#network circle { fill: oklch(var(--solid) .14 var(--hue)); }
#network text { fill: var(--ink); }
nav { display: flex; gap: .5rem; align-items: center; padding: .5rem 1rem; border-bottom: 1px solid var(--line); }
#position { flex: 1; }
#input { margin: 1rem 1rem 0; min-height: 8rem; resize: vertical; font-size: 1rem; }
#notice { margin: .3rem 1rem; color: var(--soft); }
#text { flex: 1; overflow-y: auto; padding: 1rem max(1.2rem, 50% - 21rem); font: 1.1rem/1.7 Georgia, serif; overflow-wrap: anywhere; }
#text p { margin: 0 0 .8em; content-visibility: auto; contain-intrinsic-size: auto 6em; }
#text .heading { margin-top: 1.6em; font-weight: bold; }
mark { color: inherit; background: none; border-radius: 3px; cursor: pointer; }
mark.person, mark.chosen { background: oklch(var(--wash) .07 var(--hue)); }
mark.thing { text-decoration: underline dotted oklch(var(--solid) .12 var(--hue)); text-underline-offset: .2em; }
.choosing mark:not(.chosen) { background: oklch(var(--wash) .07 var(--hue) / 30%); }
mark.chosen { box-shadow: 0 2px oklch(var(--solid) .16 var(--hue)); }
mark.current { outline: 2px solid oklch(var(--solid) .18 var(--hue)); }
@media (max-width: 50rem) { body { grid-template: 38dvh minmax(0, 1fr) / minmax(0, 1fr); } #ties { display: none; } }
`;

/*! phylostep, MIT licence. It includes plotly.js, © Plotly Technologies Inc., MIT licence. */
function p(l,e={},...t){let s=document.createElement(l);for(let o in e)O(s,o,e[o]);return s.append(...t.filter(o=>!!o)),s}function O(l,e,t){t==null||t===!1?l.removeAttribute(e):l.setAttribute(e,String(t))}function c(l,e,...t){let s=p("button",{type:"button",...l},...t);return s.addEventListener("click",e),s}function v(l,e){let t=new Blob([e],{type:"application/json"}),s=p("a",{href:URL.createObjectURL(t),download:l});s.click(),URL.revokeObjectURL(s.href)}var y=`.ps-alignment {
  min-width: 6.5em;
}

.ps-alignment .ps-caption,
.ps-legend {
  contain: inline-size;
}

.ps-alignment .ps-caption {
  overflow: visible;
}

.ps-alignment td {
  min-width: 1.2em;
  height: 1.4em;
  padding: 0;
}

.ps-alignment tbody td {
  font-family: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
}

.ps-alignment th[scope="row"] {
  height: 1.4em;
  padding: 0 0.5em 0 0;
  text-align: right;
}

.ps-alignment thead td {
  padding-right: 0.5em;
  text-align: right;
}

.ps-alignment thead th {
  padding: 0 0 0.15em;
  color: var(--faint);
  font-size: 0.7em;
  font-weight: 400;
  vertical-align: bottom;
}

.phylostep .ps-alignment thead button {
  width: 100%;
  min-height: 24px;
  padding: 0;
  border: 0;
  text-decoration: underline dotted;
}

.ps-alignment tfoot .ps-number {
  padding: 0 0.15em;
}

.ps-alignment .ps-upright span {
  display: inline-block;
  line-height: 1;
  writing-mode: sideways-lr;
}

.ps-alignment .ps-aside,
.ps-alignment tfoot th {
  color: var(--faint);
}

.ps-alignment tbody tr:first-child td {
  border-top: 1px solid var(--ink);
}

.ps-alignment tfoot tr:first-child td {
  border-top: 1px solid var(--rule);
}

.ps-signs {
  font-size: 0.8em;
}

.ps-alignment [data-site] {
  background: color-mix(in srgb, var(--site) 14%, var(--paper));
  color: var(--site);
  font-weight: 700;
}

.ps-alignment [data-site="chosen"] {
  --site: var(--ink);
  background: var(--highlight);
}

.ps-alignment [data-site="tied"] {
  --site: var(--ink);
}

.ps-alignment [data-site="new"] {
  --site: var(--fresh);
}

.ps-alignment [data-site="notable"] {
  --site: var(--notable);
}

.ps-alignment [data-site="muted"] {
  --site: var(--faint);
  font-weight: 400;
}

.ps-legend {
  display: flex;
  flex-wrap: wrap;
  column-gap: 1em;
}

.ps-legend span {
  white-space: nowrap;
}

.ps-legend b {
  padding: 0 0.3em;
}

.ps-strip {
  container-type: inline-size;
  position: relative;
  height: 1.1em;
  margin: 0.2em 0 0.3em;
  background: var(--wash);
}

.phylostep .ps-strip > * {
  position: absolute;
  width: 100%;
  height: 100%;
  margin: 0;
  background: none;
  font: inherit;
  image-rendering: pixelated;
  appearance: none;
  cursor: pointer;
}

.ps-strip input::-webkit-slider-thumb {
  width: max(var(--window), 0.6em);
  height: 1.5em;
  border: 2px solid var(--ink);
  border-radius: 3px;
  appearance: none;
}

.ps-strip input::-moz-range-thumb {
  width: max(var(--window), 0.6em);
  height: 1.3em;
  border: 2px solid var(--ink);
  border-radius: 3px;
  background: none;
}
`;var k=`.phylostep.ps-app {
  margin-bottom: 0.5em;
  background: var(--wash);
}

.ps-menus,
.ps-menus label {
  display: flex;
  align-items: center;
  gap: 0.5em;
  max-width: 100%;
}

.ps-menus {
  flex-wrap: wrap;
}

.ps-menus label ~ label {
  margin-left: 0.6em;
}

.ps-menus select {
  min-width: 0;
  max-width: 15em;
}

.ps-paste {
  display: flex;
  align-items: flex-end;
  gap: 0.5em;
}

.phylostep .ps-paste textarea {
  flex: 1;
  min-width: 0;
  font-family: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  font-size: 0.9em;
}
`;var E=`.phylostep {
  --paper: #fff;
  --wash: #f5f6f8;
  --ink: #1c2530;
  --faint: #5d6877;
  --rule: #d6dbe2;
  --accent: #b4480b;
  --highlight: #ffdf8a;
  --fresh: #6b3fb0;
  --notable: #c01650;
  --button: #24466e;
  --hue-0: #0a62a8;
  --hue-1: #00704f;
  --hue-2: #a03479;
  --hue-3: #6f6000;
  container: phylostep / inline-size;
  display: flex;
  flex-direction: column;
  gap: 0.6em;
  box-sizing: border-box;
  width: 100%;
  padding: 0.7em 1em;
  border: 1px solid var(--rule);
  border-radius: 8px;
  background: var(--paper);
  color: var(--ink);
  color-scheme: light;
  font:
    15px / 1.4 -apple-system,
    "Segoe UI",
    "Liberation Sans",
    system-ui,
    sans-serif;
  font-variant-numeric: tabular-nums;
  text-align: left;
}

.phylostep[data-theme="dark"] {
  --paper: #16191e;
  --wash: #21262d;
  --ink: #e8ecf1;
  --faint: #9ba6b4;
  --rule: #39414c;
  --accent: #ffb347;
  --highlight: #654a0c;
  --fresh: #c4a5ff;
  --notable: #ff85a9;
  --button: #9cc7f5;
  --hue-0: #74bdff;
  --hue-1: #52d6a8;
  --hue-2: #f59ad2;
  --hue-3: #d9cf6a;
  color-scheme: dark;
}

.phylostep:fullscreen {
  padding: 0.8em 1.4em;
  border: 0;
  border-radius: 0;
  overflow: auto;
  font-size: max(15px, min(1.5vw, 2.6vh));
}

.phylostep [hidden] {
  /* biome-ignore lint/complexity/noImportantStyles: must beat any display that a panel sets */
  display: none !important;
}

.phylostep :focus-visible {
  outline: 2px solid var(--button);
  outline-offset: 1px;
}

.phylostep:focus-visible {
  border-color: var(--button);
  outline: none;
}

.phylostep p {
  margin: 0;
}

.phylostep small {
  color: var(--faint);
  font-size: max(0.8em, 10px);
  font-weight: 400;
}

.ps-figure {
  display: flex;
  gap: 1.5em;
  height: var(--height);
  contain: layout style;
}

.phylostep:fullscreen .ps-figure {
  flex: 1 1 0;
  height: auto;
  min-height: 14em;
}

.phylostep[aria-busy="true"] :is(.ps-figure, .ps-calculation, .ps-story) {
  opacity: 0.45;
  transition: opacity 0.2s 0.25s;
}

.ps-tables {
  flex: none;
  width: var(--tables);
  overflow: auto;
}

.ps-sheet {
  display: flex;
  align-items: flex-start;
  gap: 0.8em;
  width: max-content;
}

.ps-sheet[data-stacked="true"] {
  flex-direction: column;
}

.ps-drawings {
  display: flex;
  flex: 1 1 0;
  gap: 1em;
  min-width: 0;
}

.ps-caption {
  overflow: hidden;
  color: var(--faint);
  text-overflow: ellipsis;
  white-space: nowrap;
}

.ps-caption b {
  color: var(--ink);
}

.ps-caption small {
  margin-left: 0.7em;
}

.ps-narration {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 0.45em;
}

.ps-story {
  display: flex;
  align-items: flex-start;
  gap: 1em;
  min-height: 3.1em;
}

.ps-sentence {
  flex: 1;
  font-size: 1.1em;
}

.ps-options {
  display: flex;
  flex-wrap: wrap;
  justify-content: flex-end;
  gap: 0.3em;
  max-width: 42%;
}

.phylostep .ps-notice {
  padding: 0.3em 0.7em;
  border-left: 3px solid var(--notable);
  background: var(--wash);
}

.ps-notes {
  color: var(--faint);
  font-size: 0.8em;
}

.phylostep :is(.ps-notice, .ps-notes, .ps-options):empty {
  display: none;
}

@container phylostep (width < 620px) {
  .phylostep .ps-figure,
  .phylostep:fullscreen .ps-figure {
    flex: none;
    flex-direction: column;
    height: auto;
  }

  .ps-tables {
    width: auto;
  }

  .ps-drawings {
    flex: none;
    flex-direction: column;
  }

  .phylostep .ps-drawings > * {
    flex: none;
    height: calc(0.85 * var(--height));
  }

  /* The words go above the figure, which is now too tall to see at once. */
  .ps-figure {
    order: 1;
  }

  .ps-story {
    flex-direction: column;
    gap: 0.4em;
  }

  .ps-options {
    justify-content: flex-start;
    max-width: none;
  }
}
`;var T=`.phylostep button {
  margin: 0;
  padding: 0.25em 0.8em;
  border: 1px solid var(--button);
  border-radius: 6px;
  background: var(--paper);
  color: var(--button);
  font: inherit;
  cursor: pointer;
  touch-action: manipulation;
}

.phylostep :is(input[type="text"], select, textarea) {
  box-sizing: border-box;
  padding: 0.25em 0.4em;
  border: 1px solid var(--faint);
  border-radius: 6px;
  background: var(--paper);
  color: var(--ink);
  font: inherit;
}

.phylostep button:hover {
  background: var(--wash);
}

.phylostep button[aria-disabled] {
  opacity: 0.35;
  cursor: default;
}

.phylostep .ps-icon {
  display: grid;
  flex: none;
  place-items: center;
  width: 2.3em;
  height: 2.1em;
  padding: 0;
  border-color: var(--rule);
}

.ps-icon svg {
  width: 1.2em;
  fill: currentColor;
  fill-rule: evenodd;
}

.phylostep button.ps-primary {
  width: 3.4em;
  border-color: var(--button);
  background: var(--button);
  color: var(--paper);
}

.ps-header,
.ps-settings,
.ps-transport {
  display: flex;
  align-items: center;
  gap: 0.3em;
}

.ps-header,
.ps-settings {
  gap: 0.6em;
}

.ps-header .ps-icon {
  height: 1.8em;
  border-color: transparent;
}

.ps-heading {
  flex: 1;
  overflow: hidden;
  font-size: 1.15em;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.ps-stage {
  margin-left: 0.9em;
  color: var(--faint);
}

.ps-stage::after {
  content: " \xB7 ";
}

.ps-toggle {
  display: flex;
  border: 1px solid var(--rule);
  border-radius: 6px;
  font-size: 0.85em;
  white-space: nowrap;
}

.phylostep .ps-toggle button {
  min-height: 24px;
  padding: 0.1em 0.65em;
  border: 0;
  border-radius: 5px;
  color: var(--faint);
}

.phylostep .ps-toggle button[aria-pressed="true"] {
  background: var(--wash);
  box-shadow: inset 0 0 0 1px var(--faint);
  color: var(--ink);
}

.ps-track {
  position: relative;
  display: flex;
  flex: 1;
  margin: 0 0.3em 0 0.8em;
}

.ps-ticks {
  position: absolute;
  inset: 0.4em 0.5em;
}

.ps-ticks i {
  position: absolute;
  height: 100%;
  border-left: 1px solid var(--faint);
}

.phylostep .ps-track input {
  position: relative;
  width: 100%;
  min-width: 3em;
  height: 1.7em;
  margin: 0;
  background:
    linear-gradient(to right, var(--button) var(--done), var(--rule) var(--done)) center / 100%
    0.25em no-repeat;
  font: inherit;
  appearance: none;
  cursor: pointer;
}

.ps-track input::-webkit-slider-thumb {
  width: 1em;
  height: 1em;
  border-radius: 50%;
  background: var(--button);
  appearance: none;
}

.ps-track input::-moz-range-thumb {
  width: 1em;
  height: 1em;
  border: 0;
  border-radius: 50%;
  background: var(--button);
}

.ps-count {
  color: var(--faint);
  font-size: 0.9em;
  text-align: right;
  white-space: nowrap;
}

@container phylostep (width < 620px) {
  .ps-header,
  .ps-transport,
  .ps-settings {
    flex-wrap: wrap;
  }

  .ps-heading {
    flex-basis: 100%;
  }

  .ps-heading strong {
    display: block;
  }

  .ps-stage {
    margin: 0;
  }

  .ps-track {
    flex-basis: 60%;
    margin-left: 0;
  }
}
`;var S=`.phylostep.ps-homework {
  max-width: 60rem;
  margin: 0 auto;
  padding: 1.2em 1.4em 0;
  font-size: 16px;
}

.ps-homework :is(header, h2) {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: space-between;
  gap: 0 1em;
}

.ps-homework h1 {
  margin: 0;
  font-size: 1.7em;
}

.ps-homework h2 {
  margin: 0.9em 0 0;
  border-bottom: 2px solid var(--button);
  font-size: 1.25em;
}

.ps-homework h3 {
  margin: 0.8em 0 0.3em;
  color: var(--button);
  font-size: 1.05em;
}

.ps-instructions {
  white-space: pre-line;
}

.ps-how,
.ps-waiting {
  color: var(--faint);
}

.ps-waiting {
  align-self: center;
  font-style: italic;
}

.ps-round + .ps-round {
  border-top: 1px solid var(--rule);
}

.ps-form-tables {
  display: flex;
  flex-wrap: wrap;
  align-items: flex-start;
  gap: 0.8em 2.5em;
  margin-bottom: 0.9em;
}

.ps-form-tables > div {
  max-width: 100%;
  overflow-x: auto;
}

.ps-form-tables small {
  display: block;
  max-width: 31em;
}

.ps-form-tables table {
  border-collapse: collapse;
}

.ps-form-tables caption {
  color: var(--faint);
  text-align: left;
  white-space: nowrap;
}

.ps-form-tables :is(th, td) {
  min-width: 1.2em;
  padding: 0.2em 0.6em;
  text-align: center;
  white-space: nowrap;
}

.ps-form-tables td:has([data-place]) {
  padding: 3px;
}

.ps-form-tables .ps-own {
  max-width: 8em;
  overflow: hidden;
  color: var(--fresh);
  font-style: italic;
  text-overflow: ellipsis;
}

.phylostep .ps-form-tables input[type="text"] {
  width: 4.6em;
  background: var(--wash);
  text-align: center;
  scroll-margin-bottom: 6em;
}

.phylostep .ps-form-tables input[data-place="tree"] {
  width: min(28em, 75cqw);
  text-align: left;
}

.phylostep .ps-form-tables input[aria-invalid="true"] {
  border: 1px dashed var(--notable);
  color: var(--notable);
}

.ps-form-tables [role="group"] {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3em;
}

.phylostep.ps-homework button:is([aria-pressed="true"], .ps-hand-in) {
  background: var(--button);
  color: var(--paper);
}

.ps-homework footer {
  position: sticky;
  bottom: 0;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.5em;
  padding: 0.7em 0;
  border-top: 1px solid var(--rule);
  background: var(--paper);
}

.ps-homework footer p {
  flex: 1 1 20em;
}

@container phylostep (width < 480px) {
  .phylostep .ps-form-tables input[type="text"]:not([data-place="tree"]) {
    width: 3.6em;
    padding-inline: 0;
  }

  .ps-form-tables :is(th, td) {
    padding-inline: 0.3em;
  }
}
`;var L=`.ps-controls {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.3em 1.3em;
  min-height: 1.9em;
}

.ps-controls > * {
  display: flex;
  align-items: center;
  gap: 0.45em;
  margin: 0;
  white-space: nowrap;
}

.ps-controls > :has(.ps-track) {
  flex: 1 1 9em;
  max-width: 21em;
}

.ps-controls .ps-track {
  margin: 0;
}

.ps-controls output {
  min-width: 2.2em;
  font-weight: 600;
}

.phylostep .ps-controls select {
  max-width: 12em;
  padding: 0.15em 0.3em;
  border: 1px solid var(--rule);
  border-radius: 6px;
  background: var(--paper);
  color: var(--ink);
  font: inherit;
}

.ps-drawings > .ps-chart:not(:only-child) {
  flex-grow: 0.62;
}

.ps-drawings > .ps-tree + .ps-scatter {
  flex-grow: 0.8;
}

.ps-scatter .ps-canvas {
  border-radius: 6px;
  box-shadow: inset 0 0 0 1px var(--rule);
}

.ps-scatter .ps-scale {
  margin: 0 0 0.4em 0.8em;
}

.phylostep .ps-canvas[data-picks="true"]:not([data-points-at=""]) .drag {
  cursor: pointer;
}

.ps-key {
  flex: none;
  height: 3em;
  padding-top: 0.3em;
  overflow: hidden;
  color: var(--faint);
  font-size: 0.85em;
}

.ps-key span {
  display: inline-block;
  margin-right: 0.9em;
  color: var(--ink);
}

.ps-drawings > .ps-scatter[data-wide="true"] {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 8.5em;
  column-gap: 0.7em;
}

[data-wide="true"] > .ps-canvas {
  grid-area: 1 / 1 / 3 / 2;
}

.ps-scatter[data-wide="true"] > :is(.ps-bar, .ps-key) {
  height: auto;
}

[data-wide="true"] .ps-caption {
  white-space: normal;
}

[data-wide="true"] :is(.ps-caption small, .ps-key span) {
  display: block;
  margin: 0;
}

/* On a projector a map needs all the height that the words can spare. */
.phylostep:fullscreen:has(> .ps-controls:not([hidden])) {
  gap: 0.45em;
  font-size: max(15px, min(1.35vw, 2.3vh));

  & .ps-story {
    height: auto;
  }

  & .ps-notes {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
}

.ps-swatch {
  display: inline-block;
  width: 0.9em;
  height: 0.9em;
  vertical-align: -0.08em;
  margin-right: 0.3em;
}

.ps-marks {
  position: absolute;
  width: 100%;
  height: 100%;
  pointer-events: none;
}

.ps-labels > .ps-tag {
  padding: 0.05em 0.15em;
  border-radius: 0.3em;
  background: color-mix(in srgb, var(--paper) 88%, transparent);
}

.ps-labels > .ps-group {
  font-size: 1.1em;
  font-weight: 700;
}

.ps-ring,
.ps-spotlight,
.ps-centres b {
  position: absolute;
  box-sizing: border-box;
  width: 1.35em;
  height: 1.35em;
  border: 0.16em solid var(--accent);
  border-radius: 50%;
  pointer-events: none;
  translate: -50% -50%;
}

.ps-ring.ps-lit {
  width: 1.8em;
  height: 1.8em;
  border-color: var(--ink);
  border-style: dashed;
}

.ps-centres b {
  display: grid;
  place-content: center;
  width: 1.55em;
  height: 1.55em;
  border-width: 0.2em;
  background: color-mix(in srgb, var(--paper) 85%, transparent);
  line-height: 1;
}

@media (prefers-reduced-motion: no-preference) {
  .ps-centres[data-moving="true"] b {
    transition:
      left 0.5s,
      top 0.5s;
  }
}

.ps-spotlight {
  z-index: 1;
  border-color: var(--ink);
  box-shadow: 0 0 0 0.22em var(--highlight);
}

.ps-card {
  position: absolute;
  z-index: 1;
  pointer-events: none;
  padding: 0.1em 0.45em;
  border: 1px solid var(--faint);
  border-radius: 5px;
  background: var(--paper);
  font-size: 0.9em;
  white-space: nowrap;
}

.phylostep tr.ps-pointed > * {
  background: var(--highlight);
}

.ps-heat-map .ps-crosshair {
  position: absolute;
  inset: 0;
  background:
    linear-gradient(#e8590c 0 0) 0 var(--at) / 100% 2px no-repeat,
    linear-gradient(#e8590c 0 0) var(--at) 0 / 2px 100% no-repeat;
}

.ps-table .ps-caption {
  contain: inline-size;
  overflow: visible;
}

.ps-table thead :is(th, td) {
  position: sticky;
  top: 0;
  padding: 0 0.55em;
  border-bottom: 1px solid var(--ink);
  background: var(--paper);
  font-size: 0.8em;
}

.ps-table tbody th {
  padding-right: 0.6em;
  text-align: left;
}

.phylostep .ps-table button {
  width: 100%;
  margin: 0.1em 0;
  padding: 0 0.6em;
  text-align: left;
}

.ps-table .ps-length {
  width: 14em;
  padding-left: 0.8em;
}

.ps-length i {
  display: block;
  height: 0.8em;
  background: var(--hue-0);
}
`;var z=`.ps-matrix .ps-caption {
  /* A long caption must not widen its table. */
  contain: inline-size;
  overflow: visible;
}

.ps-overviews,
.ps-heat {
  display: flex;
  gap: 0.6em;
}

.phylostep table {
  width: auto;
  margin: 0;
  border: 0;
  border-collapse: separate;
  border-spacing: 0;
  color: inherit;
  font: inherit;
  table-layout: auto;
}

.phylostep table tr {
  background: none;
}

.phylostep :where(th, td) {
  box-sizing: border-box;
  height: 1.6em;
  padding: 0 0.3em;
  border: 0;
  text-align: center;
  vertical-align: middle;
  white-space: nowrap;
}

.ps-matrix tbody td {
  min-width: calc(var(--cell) * 0.53em + 0.4em);
}

.phylostep th {
  background: var(--paper);
  font-weight: 600;
}

.ps-matrix thead :is(th, td) {
  position: sticky;
  top: 0;
  border-bottom: 1px solid var(--ink);
}

.ps-matrix thead .ps-long {
  padding: 0 0.15em;
  font-size: 0.8em;
}

.ps-matrix tbody th {
  position: sticky;
  left: 0;
  min-width: 1.6em;
  text-align: right;
}

.ps-matrix .ps-margin {
  border-left: 1px solid var(--ink);
  border-radius: 0;
}

.ps-matrix [data-diagonal] {
  color: var(--faint);
}

.ps-matrix .ps-awaited::after {
  color: var(--faint);
  content: "\xB7";
}

.phylostep :is(th, .ps-labels > :not(.ps-number))[data-mark="chosen"] {
  color: var(--accent);
  font-weight: 700;
  text-decoration: underline 0.09em;
}

.phylostep :is(th, .ps-labels > *)[data-mark="new"] {
  color: var(--fresh);
  font-weight: 700;
}

.ps-matrix tr[data-skips] > * {
  border-top: 1px dashed var(--faint);
}

.ps-matrix :is(td, th)[data-skips] {
  border-left: 1px dashed var(--faint);
}

.ps-heat {
  padding: 0.5em 0 0 0.5em;
}

.ps-heat small {
  width: 4.5em;
}

.ps-heat b {
  display: block;
  color: var(--ink);
  font-size: 1.25em;
}

.ps-heat-map {
  position: relative;
  width: 8.4em;
  height: 8.4em;
  box-shadow: 0 0 0 1px var(--rule);
  cursor: crosshair;
}

.ps-heat-map canvas {
  width: 100%;
  height: 100%;
  image-rendering: pixelated;
}

.ps-heat-map i {
  position: absolute;
  width: 0.7em;
  height: 0.7em;
  border: 2px solid #e8590c;
  border-radius: 50%;
  box-shadow:
    0 0 0 1px #fff,
    inset 0 0 0 1px #fff;
  transform: translate(-50%, -50%);
}

.phylostep button.ps-fold {
  margin-left: 0.7em;
  padding: 0 0.5em;
  font-size: 0.8em;
}
`;var H=`/* Sizes here are mirrored in panels/tree/notes.ts, which places the boxes. */
.ps-note {
  position: absolute;
  display: grid;
  border: 1px solid var(--faint);
  border-radius: 0.3em;
  background: var(--paper);
  line-height: 1.3;
  text-align: center;
  white-space: pre;
}

.ps-note.ps-tight {
  line-height: 0.95;
}

.ps-note > b {
  display: grid;
  place-items: center;
  border-radius: 0.25em 0 0 0.25em;
  background: var(--wash);
  color: var(--faint);
}

.phylostep .ps-note small {
  display: block;
  font-size: 0.72em;
  line-height: 1.18;
}

.ps-note[data-mark="chosen"] {
  border-color: var(--accent);
  box-shadow: 0 0 0 0.09em var(--accent);
}

.ps-note[data-mark="chosen"] > b {
  color: var(--accent);
}

.phylostep .ps-note [data-light="subject"] {
  box-shadow: none;
  font-weight: 700;
}

.phylostep .ps-note [data-light]:not([data-light="subject"]) {
  text-underline-offset: 0.12em;
}

.phylostep .ps-note .ps-number[data-mark="chosen"] {
  background: var(--highlight);
  box-shadow: inset 0 0 0 0.09em var(--accent);
  font-weight: 700;
}

.phylostep .ps-note .ps-number[data-mark="chosen"] small {
  color: var(--ink);
}

.phylostep .ps-note .ps-number[data-mark="tied"] {
  background: color-mix(in srgb, var(--highlight) 35%, var(--paper));
  outline: 0.09em dashed var(--accent);
  outline-offset: -0.09em;
}

.ps-note[data-on="branch"]:has([data-mark="notable"]) {
  border-color: var(--notable);
  border-radius: 0.7em;
}

.phylostep .ps-labels .ps-tip[data-mark="notable"] {
  color: var(--notable);
  font-style: italic;
  font-weight: 700;
}
`;var M=`.ps-number {
  border-radius: 0.25em;
  cursor: pointer;
}

.ps-sentence .ps-number {
  font-weight: 600;
  white-space: nowrap;
}

/* Each hue has its own kind of underline too, so that colour is never the only cue. */
.phylostep [data-light="0"] {
  --light: var(--hue-0);
  --line: solid;
}

.phylostep [data-light="1"] {
  --light: var(--hue-1);
  --line: dashed;
}

.phylostep [data-light="2"] {
  --light: var(--hue-2);
  --line: dotted;
}

.phylostep [data-light="3"] {
  --light: var(--hue-3);
  --line: double;
}

.phylostep [data-light]:not([data-light="subject"]) {
  background: color-mix(in srgb, var(--light) 11%, var(--paper));
  color: var(--light);
  text-decoration: underline var(--line) 0.09em;
  text-decoration-skip-ink: none;
  text-underline-offset: 0.24em;
}

.phylostep [data-light="subject"] {
  box-shadow: inset 0 0 0 0.09em var(--ink);
}

.phylostep td.ps-number[data-mark="chosen"] {
  background: var(--highlight);
  box-shadow: inset 0 0 0 0.12em var(--accent);
  color: var(--ink);
  font-weight: 700;
}

.phylostep td.ps-number[data-mark="tied"] {
  background: color-mix(in srgb, var(--highlight) 35%, var(--paper));
  outline: 0.09em dashed var(--accent);
  outline-offset: -0.09em;
}

.phylostep .ps-number[data-mark="new"] {
  color: var(--fresh);
  font-weight: 600;
}

.phylostep .ps-number[data-mark="notable"] {
  color: var(--notable);
  font-weight: 600;
}

.ps-calculation {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  column-gap: 1em;
  box-sizing: border-box;
  min-height: calc(var(--lines) * 1.65em + 0.5em);
  padding: 0.2em 0.8em;
  border-radius: 6px;
  background: var(--wash);
  font-size: 1.1em;
  line-height: 1.65;
}

.ps-side {
  display: inline-block;
  white-space: pre-wrap;
}

.ps-name {
  font-weight: 600;
}

.ps-operand {
  padding: 0.05em 0.15em;
  border-radius: 0.25em;
}

.ps-meaning {
  color: var(--faint);
  font-size: 0.85em;
}

.ps-line .ps-meaning {
  margin-left: 0.8em;
}

.ps-what-if {
  font-size: 0.9em;
}

.phylostep .ps-what-if input {
  width: 5em;
  margin: 0 0.4em;
}
`;var A=`.ps-drawings > * {
  display: flex;
  flex: 1 1 0;
  flex-direction: column;
  min-width: 0;
}

.ps-bar {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: space-between;
  height: 1.8em;
}

.ps-bar .ps-headline {
  flex: 1;
  color: var(--ink);
  font-size: 1.1em;
  font-weight: 600;
  text-align: center;
}

.ps-canvas {
  position: relative;
  flex: 1;
  overflow: hidden;
  contain: strict;
}

.ps-picture,
.ps-plot,
.ps-plot > div,
.ps-labels {
  position: absolute;
  inset: 0;
}

/* Plotly puts this rule in the page's head, where a shadow root cannot see it. */
.ps-plot .main-svg {
  position: absolute;
  top: 0;
  left: 0;
  pointer-events: none;
}

.ps-plot .draglayer {
  pointer-events: all;
}

.ps-plot :is(.tracebranches, .tracefresh) path {
  stroke-linecap: round;
  stroke-linejoin: round;
}

.ps-labels {
  pointer-events: none;
}

.ps-labels > * {
  position: absolute;
  line-height: 1;
  text-align: center;
  white-space: pre;
}

.ps-labels > :is([data-mark], .ps-fresh) {
  text-shadow:
    0 0 2px var(--paper),
    0 0 3px var(--paper),
    0 0 3px var(--paper),
    0 0 4px var(--paper);
}

.ps-labels .ps-flush {
  text-align: left;
}

.ps-labels .ps-node {
  font-weight: 600;
}

.ps-labels .ps-past {
  color: var(--faint);
  font-style: italic;
  font-weight: 400;
}

.ps-labels .ps-number {
  color: var(--faint);
  pointer-events: auto;
}

.ps-labels .ps-fresh {
  color: var(--accent);
  font-weight: 700;
}

.phylostep .ps-labels [data-light="subject"] {
  box-shadow: none;
  font-weight: 700;
}

.ps-labels .ps-scale {
  border-bottom: 2px solid var(--faint);
  color: var(--faint);
}
`;var C=`.phylostep:has(> progress) {
  position: relative;
}

/* Even where it is narrow, the data stay right under the question. */
.phylostep:has(> progress) .ps-figure {
  order: 0;
}

.phylostep > progress {
  flex: none;
  width: 100%;
  height: 0.3em;
  border: 0;
  border-radius: 1em;
  overflow: hidden;
  background: var(--rule);
  appearance: none;
}

.phylostep > progress::-webkit-progress-bar {
  background: var(--rule);
}

.phylostep > progress::-webkit-progress-value {
  background: var(--button);
}

.phylostep > progress::-moz-progress-bar {
  background: var(--button);
}

.ps-asking,
.ps-tools,
.ps-choices,
.ps-answer,
.ps-footer {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0.4em;
}

.ps-asking,
.ps-footer {
  justify-content: space-between;
}

.ps-asking {
  min-height: 3.1em;
}

.phylostep .ps-prompt {
  flex: 1 1 22em;
  outline: none;
  font-size: 1.1em;
  font-weight: 600;
}

.ps-choices:empty,
.ps-hint:empty,
.ps-feedback:empty {
  display: none;
}

.phylostep .ps-answer button,
.phylostep .ps-answer button:hover {
  background: var(--button);
  color: var(--paper);
}

.phylostep .ps-answer input {
  width: 8em;
  font-size: max(1em, 16px);
}

.phylostep .ps-answer input.ps-over {
  position: absolute;
  z-index: 2;
  width: 3.6em;
  padding: 0.05em 0.2em;
  border: 2px solid var(--accent);
  outline-color: var(--accent);
  outline-offset: -1px;
  text-align: center;
  transform: translateY(-50%);
}

@supports (field-sizing: content) {
  .phylostep .ps-answer input.ps-over {
    width: auto;
    field-sizing: content;
  }
}

.ps-reply {
  display: flex;
  flex-direction: column;
  justify-content: center;
  box-sizing: border-box;
  min-height: 3.9em;
  padding: 0.3em 0.8em;
  border-left: 4px solid var(--rule);
  background: var(--wash);
  font-size: 1.05em;
  line-height: 1.55;
}

.ps-reply:has([data-tone="right"]) {
  border-color: var(--hue-1);
}

.ps-reply:has([data-tone="wrong"]) {
  border-color: var(--accent);
}

.ps-feedback[data-tone="right"] {
  color: var(--hue-1);
}

.ps-summary {
  margin: 0;
  padding-left: 1.2em;
}

.phylostep [data-blank]:not([data-mark]) {
  color: var(--faint);
  font-weight: 400;
}

.ps-footer {
  font-size: 0.85em;
}

.ps-unseen {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
}

@media (pointer: coarse) {
  .phylostep :is(.ps-tools, .ps-footer) :is(button, select) {
    min-height: 44px;
  }
}

.phylostep .ps-labels [data-blank][data-mark] {
  padding: 0.1em 0.3em;
  margin: -0.1em -0.3em;
  background: var(--highlight);
  color: var(--ink);
  text-shadow: none;
}
`;var J=[E,T,M,z,y,A,H,k,C,L,S],w=new CSSStyleSheet;w.replaceSync(J.join(""));function K(l){let e=l.target;if(!(l.key!=="Enter"||l.isComposing)){if(e instanceof HTMLTextAreaElement)document.execCommand("insertText",!1,`
`);else if(e instanceof HTMLInputElement&&e.form)e.form.requestSubmit();else return;l.preventDefault()}}function j(l,...e){let t=p("div",{class:"phylostep tex2jax_ignore mathjax_ignore",role:"group",tabindex:0},...e);t.addEventListener("focusin",({target:r})=>{r.dataset.lmSuppressShortcuts="true"}),t.addEventListener("keydown",K);let s=l.getRootNode(),o=(s instanceof ShadowRoot?s:document).adoptedStyleSheets;return o.includes(w)||o.push(w),l.append(t),t}function P(l){let e=document.body.dataset.jpThemeLight;if(e)return e==="false";let[t=0,s=0,o=0]=getComputedStyle(l).color.match(/[\d.]+/g)??[];return Number(t)+Number(s)+Number(o)>384}function x(l,e){let t=P(l);e.dataset.theme=t?"dark":"light";let s=getComputedStyle(e),o=r=>s.getPropertyValue(`--${r}`).trim();return{ink:o("ink"),faint:o("faint"),rule:o("rule"),paper:o("paper"),accent:o("accent"),fresh:o("fresh"),notable:o("notable"),hues:Array.from({length:4},(r,n)=>o(`hue-${n}`)),font:s.fontFamily,isDark:t}}function N(l,e,t,s){let o=new MutationObserver(()=>{P(l)!==(e.dataset.theme==="dark")&&t()}),r=["data-jp-theme-light","data-theme","theme","class"];for(let n of[document.documentElement,document.body])o.observe(n,{attributeFilter:r});matchMedia("(prefers-color-scheme: dark)").addEventListener("change",t,{signal:s}),s.addEventListener("abort",()=>o.disconnect())}var g=class{constructor(e,t){this.form=e;this.answers=t;let s=e.given.map((o,r)=>r);this.lineups=[s];for(let[o,[r]]of e.rounds.entries()){let n=r?this.picked(r,s):s;if(n.length!==2)break;let a=s.filter(d=>!n.includes(d)),i=e.given.length+o;s=s.filter(d=>d!==n[1]).map(d=>d===n[0]?i:d),this.lineups.push([...n,...a],s)}}form;answers;lineups;picked(e,t){let s=[this.answers[e]].flat();return t.filter(o=>s.includes(this.form.names[o]))}node([e,t]){return this.lineups[e]?.[t]}knows(e){return e.every(t=>typeof t=="string"||this.node(t)!==void 0)}words(e){let t=s=>this.form.names[this.node(s)??-1]??"?";return e.map(s=>typeof s=="string"?s:t(s)).join("")}distance(e){let[t,s]=e.map(n=>this.node(n)??0).sort((n,a)=>n-a),o=s-this.form.given.length;if(t===s)return{text:"0",isOwn:!1};if(o<0)return{text:this.form.given[t][s],isOwn:!1};let r=this.form.rounds[o][1][this.lineups[2*o+1].indexOf(t)-2];return{text:String(this.answers[r]||"?"),isOwn:!0}}};var Y=/^([^\p{L}]|ln|x|e-)*$/iu,u=class{constructor(e,t,s,o){this.form=e;this.answers=s;this.changed=o;let r=e.sections.map(([n,a])=>this.#t(n,a));this.element=p("section",{},t,p("small",{},e.notes.join(" ")),...r)}form;answers;changed;element;places=[];#e=[];#s=!1;update(){let e=new g(this.form,this.answers());this.#s=!1;for(let t of this.#e)t(e)}get answered(){let e=new g(this.form,this.answers()),t=this.form.rounds.slice(0,e.lineups.length>>1).map(([s])=>s);return this.places.filter(s=>{let o=this.answers()[s];return typeof o=="string"?o.trim():t.includes(s)}).length}#o(e,t){this.answers()[e]=t,this.changed()}#t(e,t){let s=t.map(i=>this.#n(i)),o=p("p",{class:"ps-waiting"},"This opens once you pick the pair.");this.#e.push(()=>{o.hidden=s.every(i=>!i.hidden)});let r=t.findIndex(([,i])=>i[0][0][0]==="pair"),n=r>0?[s.slice(0,r),s.slice(r)]:[s];n.at(-1)?.push(o);let a=n.map(i=>p("div",{class:"ps-form-tables"},...i));return p("div",{class:"ps-round"},p("h3",{},e),...a)}#n([e,t,s]){let o=t.map(a=>p("tr",{},...a.map(i=>this.#r(i)))),r=p("table",{},p("caption",{},e),p("tbody",{},...o)),n=p("div",{},r,s&&p("small",{},s));return this.#e.push(a=>{this.#s||=!t.flat().every(([,i])=>a.knows(i)),n.hidden=this.#s}),n}#r(e){let[t,s,o]=e;if(o)return this.places.push(o),p("td",{},t==="pair"?this.#i(e):this.#a(e));let r=p(t==="heading"?"th":"td");return this.#e.push(n=>{let i=t==="distance"&&n.knows(s)?n.distance(s):void 0;r.textContent=i?i.text:n.words(s),r.classList.toggle("ps-own",i?.isOwn??!1)}),r}#a([e,t,s]){let n=p("input",{type:"text","data-place":s,maxlength:e==="tree"?2e3:200,...{autocomplete:"off",autocapitalize:"off",spellcheck:"false"}});return n.addEventListener("input",()=>this.#o(s,n.value)),this.#e.push(a=>{let i=String(this.answers()[s]??"");n.value!==i&&(n.value=i);let d=e==="tree"||Y.test(i);n.ariaLabel=a.words(t),n.ariaInvalid=String(!d),n.title=d?n.ariaLabel:"Type only a number or a sum here."}),n}#i([,e,t]){let s=e.map(r=>{let n=c({},()=>{let a=n.textContent,i=s.map(m=>m.textContent),d=[this.answers()[t]].flat().filter(m=>i.includes(m)),h=d.filter(m=>m!==a);this.#o(t,h.length<d.length?h:[...h.slice(-1),a])});return this.#e.push(a=>{n.textContent=a.words([r]),n.ariaPressed=String([this.answers()[t]].flat().includes(n.textContent))}),n});return p("div",{role:"group","aria-label":"Press two to join","data-place":t},...s)}};var f=class{constructor(e){this.homework=e;this.answers=e.forms.map(()=>({})),this.key=`phylostep-homework-${e.blank.code}`;try{this.take(localStorage.getItem(this.key),!0)}catch{this.isStored=!1}}homework;answers;isStored=!0;key;#e="";get text(){let e=this.#e||new Date(0).toISOString();return JSON.stringify({...this.homework.blank,saved:e,answers:this.answers},null,1)}get isBegun(){return this.#e!==""}take(e,t){try{let{code:s,saved:o,answers:r}=JSON.parse(e??"");return s!==this.homework.blank.code?!1:(t&&o<=this.#e||(this.answers=this.answers.map((n,a)=>({...r[a]})),this.#e=o),!0)}catch{return!1}}store(){this.#e=new Date().toISOString();try{localStorage.setItem(this.key,this.text)}catch{this.isStored=!1}}};var Q="Type numbers, fractions such as 19/4, or sums. If you round, keep two decimal places (two significant digits below 0.1). Later steps are marked on your own earlier answers, so a slip costs only its own mark: keep going.",X=2e6,b=class{constructor(e,t,s){this.homework=t;this.work=new f(t),this.#e=t.forms.map((a,i)=>{let d=p("small",{},`${t.points[i]} points`),h=p("h2",{},`Problem ${i+1}: ${a.title}`,d),m=()=>this.work.answers[i];return new u(a,h,m,()=>this.#r())});let o=j(e,p("header",{},p("h1",{},t.title),p("span",{},t.name)),p("p",{class:"ps-instructions"},t.instructions),p("p",{class:"ps-how"},Q),...this.#e.map(a=>a.element),this.#a());o.classList.add("ps-homework"),o.addEventListener("keydown",({key:a,target:i})=>{let d=[...o.querySelectorAll("section :is(input, button)")],h=d.slice(d.indexOf(i)+1);a!=="Enter"||!(i instanceof HTMLInputElement)||setTimeout(()=>h.find(m=>m.offsetParent)?.focus())}),x(e,o),N(e,o,()=>x(e,o),s);let r=({key:a,newValue:i})=>a===this.work.key&&this.work.take(i,!0)&&this.update();addEventListener("storage",r,{signal:s});let n=a=>{let{isStored:i,isBegun:d,text:h}=this.work;!i&&d&&h!==this.#t&&a.preventDefault()};addEventListener("beforeunload",n,{signal:s}),this.update()}homework;work;onChange=()=>{};whereKept=()=>"";#e;#s=p("b");#o=p("span",{role:"status"});#t="";update(){for(let r of this.#e)r.update();let e=r=>this.#e.reduce((n,a)=>n+r(a),0),[t,s]=[e(r=>r.answered),e(r=>r.places.length)];this.#s.textContent=`${t} of ${s} answered.`;let o=this.work.isStored?"This browser keeps your work. To hand it in, download it.":"This browser is not keeping your work. Download it before you leave.";this.#n(this.#t===this.work.text?`Now hand in ${this.homework.fileName}, from your downloads.`:this.#t?"You have made changes, so download again before you hand in.":this.whereKept()||o)}#n(e){this.#o.textContent!==e&&(this.#o.textContent=e)}#r(){this.work.store(),this.onChange(),this.update()}#a(){let e=p("input",{type:"file",accept:".json",hidden:!0});return e.addEventListener("change",async()=>{let t=await e.files?.[0]?.slice(0,X).text();e.value="",t!==void 0&&(this.work.isBegun&&!confirm("Replace the answers here with the file's?")||(this.work.take(t,!1)?this.#r():this.#n("That is not an answer file for this homework. Nothing has changed.")))}),p("footer",{},p("p",{},this.#s," ",this.#o),c({title:"Go on from a downloaded file"},()=>e.click(),"Restore\u2026"),c({class:"ps-hand-in"},()=>this.#i(),"Download answers"),e)}#i(){this.#t=this.work.text,v(this.homework.fileName,this.#t),this.update()}};function I(l){let e=document.getElementById("phylostep-page"),t=document.getElementById("phylostep-data")?.textContent;if(!e?.dataset.renderer||!t)return;e.replaceChildren();let{signal:s}=new AbortController;l[e.dataset.renderer]({data:JSON.parse(t),el:e,signal:s})}I({homework:({data:l,el:e,signal:t})=>{new b(e,l,t)}});

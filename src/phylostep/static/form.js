/*! phylostep, MIT licence. It includes plotly.js, © Plotly Technologies Inc., MIT licence. */
function p(l,e={},...t){let s=document.createElement(l);for(let n in e)$(s,n,e[n]);return s.append(...t.filter(n=>!!n)),s}function $(l,e,t){t==null||t===!1?l.removeAttribute(e):l.setAttribute(e,String(t))}function g(l,e,...t){let s=p("button",{type:"button",...l},...t);return s.addEventListener("click",e),s}function k(l,e){let t=new Blob([e],{type:"application/json"}),s=p("a",{href:URL.createObjectURL(t),download:l});s.click(),URL.revokeObjectURL(s.href)}var E=`.ps-alignment {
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
`;var S=`.phylostep.ps-app {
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
`;var T=`.phylostep {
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
`;var L=`.phylostep button {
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
`;var z=`.phylostep.ps-homework {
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

.phylostep .ps-form-tables .ps-aside {
  display: block;
  max-width: 24em;
  color: var(--notable);
  text-align: left;
  white-space: normal;
}
`;var A=`.ps-controls {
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
`;var H=`.ps-matrix .ps-caption {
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
`;var M=`/* Sizes here are mirrored in panels/tree/notes.ts, which places the boxes. */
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
`;var j=`.ps-number {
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
`;var C=`.ps-drawings > * {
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
`;var P=`.phylostep:has(> progress) {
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
`;var Q=[T,L,j,H,E,C,M,S,P,A,z],v=new CSSStyleSheet;v.replaceSync(Q.join(""));function X(l){let e=l.target;if(!(l.key!=="Enter"||l.isComposing)){if(e instanceof HTMLTextAreaElement)document.execCommand("insertText",!1,`
`);else if(e instanceof HTMLInputElement&&e.form)e.form.requestSubmit();else return;l.preventDefault()}}function N(l,...e){let t=p("div",{class:"phylostep tex2jax_ignore mathjax_ignore",role:"group",tabindex:0},...e);t.addEventListener("focusin",({target:a})=>{a.dataset.lmSuppressShortcuts="true"}),t.addEventListener("keydown",X);let s=l.getRootNode(),n=(s instanceof ShadowRoot?s:document).adoptedStyleSheets;return n.includes(v)||n.push(v),l.append(t),t}function O(l){let e=document.body.dataset.jpThemeLight;if(e)return e==="false";let[t=0,s=0,n=0]=getComputedStyle(l).color.match(/[\d.]+/g)??[];return Number(t)+Number(s)+Number(n)>384}function y(l,e){let t=O(l);e.dataset.theme=t?"dark":"light";let s=getComputedStyle(e),n=a=>s.getPropertyValue(`--${a}`).trim();return{ink:n("ink"),faint:n("faint"),rule:n("rule"),paper:n("paper"),accent:n("accent"),fresh:n("fresh"),notable:n("notable"),hues:Array.from({length:4},(a,r)=>n(`hue-${r}`)),font:s.fontFamily,isDark:t}}function I(l,e,t,s){let n=new MutationObserver(()=>{O(l)!==(e.dataset.theme==="dark")&&t()}),a=["data-jp-theme-light","data-theme","theme","class"];for(let r of[document.documentElement,document.body])n.observe(r,{attributeFilter:a});matchMedia("(prefers-color-scheme: dark)").addEventListener("change",t,{signal:s}),s.addEventListener("abort",()=>n.disconnect())}var u=class{constructor(e,t){this.form=e;this.answers=t;let s=e.given.map((n,a)=>a);this.lineups=[s];for(let[n,[a]]of e.rounds.entries()){let r=a?this.picked(a,s):s;if(r.length!==2)break;let i=s.filter(d=>!r.includes(d)),o=e.given.length+n;s=s.filter(d=>d!==r[1]).map(d=>d===r[0]?o:d),this.lineups.push([...r,...i],s)}}form;answers;lineups;picked(e,t){let s=[this.answers[e]].flat();return t.filter(n=>s.includes(this.form.names[n]))}node([e,t]){return this.lineups[e]?.[t]}knows(e){return e.every(t=>typeof t=="string"||this.node(t)!==void 0)}words(e){let t=s=>this.form.names[this.node(s)??-1]??"?";return e.map(s=>typeof s=="string"?s:t(s)).join("")}distance(e){let[t,s]=e.map(r=>this.node(r)??0).sort((r,i)=>r-i),n=s-this.form.given.length;if(t===s)return{text:"0",isOwn:!1};if(n<0)return{text:this.form.given[t][s],isOwn:!1};let a=this.form.rounds[n][1][this.lineups[2*n+1].indexOf(t)-2];return{text:String(this.answers[a]||"?"),isOwn:!0}}};var R=l=>[l??[]].flat().sort(),f=class{constructor(e,t,s,n){this.form=e;this.places=t;this.answers=s;this.aside=n}form;places;answers;aside;set(e,t){let{answers:s,aside:n}=this,a=this.#e(e,[]),r=R(n[a]?.[e]??s[e]);if(s[e]=t,t.length<2){r.length===2&&(n[a]={[e]:r});return}delete n[a];let[i,o]=[this.#e(e,r),this.#e(e,t)];if(r.length<2||i===o)return;let m=this.places.slice(this.places.indexOf(e)+1).filter(h=>h!=="tree"&&s[h]?.length);m.length&&(n[i]=Object.fromEntries(m.map(h=>[h,s[h]])));for(let h of m)delete s[h];Object.assign(s,n[o]),delete n[o]}withAnswersAside(e){return Object.keys(this.aside).map(t=>[t,JSON.parse(t).at(-1)]).filter(([t,s])=>s.length===2&&t===this.#e(e,s)).map(([,t])=>t)}#e(e,t){let s=this.form.rounds.map(([a])=>a),n=s.slice(0,s.indexOf(e)).map(a=>this.answers[a]);return JSON.stringify([...n,t].map(R))}};var Z=/^([^\p{L}]|ln|x|e-)*$/iu,b=class{constructor(e,t,s,n,a){this.form=e;this.answers=s;this.aside=n;this.changed=a;let r=e.sections.map(([i,o])=>this.#o(i,o));this.element=p("section",{},t,p("small",{},e.notes.join(" ")),...r)}form;answers;aside;changed;element;places=[];open=[];#e=[];#s=!1;update(){let e=new u(this.form,this.answers());this.#s=!1,this.open=[];for(let t of this.#e)t(e)}get answered(){let e=new u(this.form,this.answers()),t=this.form.rounds.slice(0,e.lineups.length>>1).map(([s])=>s);return this.open.filter(s=>{let n=this.answers()[s];return typeof n=="string"?n.trim():t.includes(s)}).length}get#n(){return new f(this.form,this.places,this.answers(),this.aside())}#t(e,t){typeof t=="string"?this.answers()[e]=t:this.#n.set(e,t),this.changed()}#o(e,t){let s=t.map(o=>this.#r(o)),n=p("p",{class:"ps-waiting"},"This opens once you pick the pair.");this.#e.push(()=>{n.hidden=s.every(o=>!o.hidden)});let a=t.findIndex(([,o])=>o[0][0][0]==="pair"),r=a>0?[s.slice(0,a),s.slice(a)]:[[...s]];r.at(-1)?.push(n);let i=r.map(o=>p("div",{class:"ps-form-tables"},...o));return p("div",{class:"ps-round"},p("h3",{},e),...i)}#r([e,t,s]){let n=t.map(i=>p("tr",{},...i.map(o=>this.#i(o)))),a=p("table",{},p("caption",{},e),p("tbody",{},...n)),r=p("div",{},a,s&&p("small",{},s));return this.#e.push(i=>{this.#s||=!t.flat().every(([,o])=>i.knows(o)),r.hidden=this.#s,this.#s||this.open.push(...t.flat().flatMap(([,,o])=>o||[]))}),r}#i(e){let[t,s,n]=e;if(n)return this.places.push(n),p("td",{},t==="pair"?this.#p(e):this.#a(e));let a=p(t==="heading"?"th":"td");return this.#e.push(r=>{let o=t==="distance"&&r.knows(s)?r.distance(s):void 0;a.textContent=o?o.text:r.words(s),a.classList.toggle("ps-own",o?.isOwn??!1)}),a}#a([e,t,s]){let r=p("input",{type:"text","data-place":s,maxlength:e==="tree"?2e3:200,...{autocomplete:"off",autocapitalize:"off",spellcheck:"false"}});return r.addEventListener("input",()=>this.#t(s,r.value)),this.#e.push(i=>{let o=String(this.answers()[s]??"");r.value!==o&&(r.value=o);let d=e==="tree"||Z.test(o);r.ariaLabel=i.words(t),r.ariaInvalid=String(!d),r.title=d?r.ariaLabel:"Type only a number or a sum here."}),r}#p([,e,t]){let s=e.map(r=>{let i=g({},()=>{let o=i.textContent,d=s.map(c=>c.textContent),m=[this.answers()[t]].flat().filter(c=>d.includes(c)),h=m.filter(c=>c!==o);this.#t(t,h.length<m.length?h:[...h.slice(-1),o])});return this.#e.push(o=>{i.textContent=o.words([r]),i.ariaPressed=String([this.answers()[t]].flat().includes(i.textContent))}),i}),n={role:"group","aria-label":"Press two to join","data-place":t},a=p("small",{class:"ps-aside","aria-live":"polite"});return this.#e.push(()=>{let r=this.#n.withAnswersAside(t).map(d=>d.join(" and ")),i=`What you wrote after joining ${r.join(", or ")} is set aside, and will not be marked. Pick that pair again to bring it back.`,o=r.length?i:"";a.textContent!==o&&(a.textContent=o)}),p("div",{},p("div",n,...s),a)}};var w=class{constructor(e){this.homework=e;this.answers=e.forms.map(()=>({})),this.aside=e.forms.map(()=>({})),this.key=`phylostep-homework-${e.blank.code}`;try{this.take(localStorage.getItem(this.key),!0)}catch{this.isStored=!1}}homework;answers;aside;isStored=!0;key;#e="";get text(){let e=this.#e||new Date(0).toISOString(),{answers:t,aside:s}=this;return JSON.stringify({...this.homework.blank,saved:e,answers:t,aside:s},null,1)}get isBegun(){return this.#e!==""}take(e,t){try{let{code:s,saved:n,answers:a,aside:r}=JSON.parse(e??"");return s!==this.homework.blank.code?!1:(t&&n<=this.#e||(this.answers=this.answers.map((i,o)=>({...a[o]})),this.aside=this.aside.map((i,o)=>({...r?.[o]})),this.#e=n),!0)}catch{return!1}}store(){this.#e=new Date().toISOString();try{localStorage.setItem(this.key,this.text)}catch{this.isStored=!1}}};var ee="Type numbers, fractions such as 19/4, or sums. If you round, keep two decimal places (two significant digits below 0.1). Later steps are marked on your own earlier answers, so a slip costs only its own mark: keep going.",te=2e6,x=class{constructor(e,t,s){this.homework=t;this.work=new w(t),this.#e=t.forms.map((i,o)=>{let d=p("small",{},`${t.points[o]} points`),m=p("h2",{},`Problem ${o+1}: ${i.title}`,d),h=()=>this.work.answers[o],c=()=>this.work.aside[o];return new b(i,m,h,c,()=>this.#r())});let n=N(e,p("header",{},p("h1",{},t.title),p("span",{},t.name)),p("p",{class:"ps-instructions"},t.instructions),p("p",{class:"ps-how"},ee),...this.#e.map(i=>i.element),this.#i());n.classList.add("ps-homework"),n.addEventListener("keydown",({key:i,target:o})=>{let d=[...n.querySelectorAll("section :is(input, button)")],m=d.slice(d.indexOf(o)+1);i!=="Enter"||!(o instanceof HTMLInputElement)||setTimeout(()=>m.find(h=>h.offsetParent)?.focus())}),y(e,n),I(e,n,()=>y(e,n),s);let a=({key:i,newValue:o})=>i===this.work.key&&this.work.take(o,!0)&&this.update();addEventListener("storage",a,{signal:s});let r=i=>{let{isStored:o,isBegun:d,text:m}=this.work;!o&&d&&m!==this.#t&&i.preventDefault()};addEventListener("beforeunload",r,{signal:s}),this.update()}homework;work;onChange=()=>{};whereKept=()=>"";#e;#s=p("b");#n=p("span",{role:"status"});#t="";update(){for(let i of this.#e)i.update();let e=i=>this.#e.reduce((o,d)=>o+i(d),0),[t,s]=[e(i=>i.answered),e(i=>i.open.length)],n=e(i=>i.places.length)-s,a=n?`; ${n} more open as you pick pairs`:"";this.#s.textContent=`${t} of ${s} answered${a}.`;let r=this.work.isStored?"This browser keeps your work. To hand it in, download it.":"This browser is not keeping your work. Download it before you leave.";this.#o(this.#t===this.work.text?`Now hand in ${this.homework.fileName}, from your downloads.`:this.#t?"You have made changes, so download again before you hand in.":this.whereKept()||r)}#o(e){this.#n.textContent!==e&&(this.#n.textContent=e)}#r(){this.work.store(),this.onChange(),this.update()}#i(){let e=p("input",{type:"file",accept:".json",hidden:!0});return e.addEventListener("change",async()=>{let t=await e.files?.[0]?.slice(0,te).text();e.value="",t!==void 0&&(this.work.isBegun&&!confirm("Replace the answers here with the file's?")||(this.work.take(t,!1)?this.#r():this.#o("That is not an answer file for this homework. Nothing has changed.")))}),p("footer",{},p("p",{},this.#s," ",this.#n),g({title:"Go on from a downloaded file"},()=>e.click(),"Restore\u2026"),g({class:"ps-hand-in"},()=>this.#a(),"Download answers"),e)}#a(){this.#t=this.work.text,k(this.homework.fileName,this.#t),this.update()}};function D(l){let e=document.getElementById("phylostep-page"),t=document.getElementById("phylostep-data")?.textContent;if(!e?.dataset.renderer||!t)return;e.replaceChildren();let{signal:s}=new AbortController;l[e.dataset.renderer]({data:JSON.parse(t),el:e,signal:s})}D({homework:({data:l,el:e,signal:t})=>{new x(e,l,t)}});

// One panel of horizontal bars for each row, as an SVG that reads on light and dark pages.
import { whole } from "./statistics.js";

const [PANEL_WIDTH, PANEL_HEIGHT, LABEL_WIDTH, LONGEST_BAR] = [400, 180, 88, 220];
const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 } .title { font-weight: 600 } .unit { fill: #59636e }
  .page { fill: #fff } .ours { fill: #0969da } .peer { fill: #afb8c1 }
  @media (prefers-color-scheme: dark) {
    text { fill: #f0f6fc } .unit { fill: #9198a1 } .page { fill: #0d1117 } .ours { fill: #4493f8 } .peer { fill: #4d5560 }
  }`;

function panel({ title, unit, values }, index) {
  const most = Math.max(...Object.values(values));
  const bars = Object.entries(values).map(([name, value], place) => {
    const [y, width] = [44 + place * 24, Math.max(2, Math.round((value / most) * LONGEST_BAR))];
    return `<text y="${y + 13}">${name}</text>
    <rect class="${place === 0 ? "ours" : "peer"}" x="${LABEL_WIDTH}" y="${y}" width="${width}" height="17" rx="2"/>
    <text x="${LABEL_WIDTH + width + 6}" y="${y + 13}">${whole(value)}</text>`;
  });
  return `<g transform="translate(${16 + (index % 2) * PANEL_WIDTH} ${12 + Math.floor(index / 2) * PANEL_HEIGHT})">
    <text class="title" y="14">${title}</text>
    <text class="unit" y="32">${unit}</text>
    ${bars.join("\n    ")}
  </g>`;
}

/** Each panel is `{ title, unit, values }`, with `values` by server and ours first. */
export function chart(panels) {
  const [width, height] = [2 * PANEL_WIDTH, Math.ceil(panels.length / 2) * PANEL_HEIGHT + 16];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
  <title>yao-agent beside Bun, a Node proxy, the AI SDK and Mastra, doing the same work</title>
  <style>${STYLE}
  </style>
  <rect class="page" width="100%" height="100%"/>
  ${panels.map(panel).join("\n  ")}
</svg>
`;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "plotly.js/lib/core" {
  import * as Plotly from "plotly.js";
  export default Plotly;
}

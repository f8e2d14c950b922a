/** What Python says of the app (api/app_page.py), and how the page answers. */

export interface Taxon {
  /** Its name as it was read, by which Python knows it. */
  taxon: string;
  name: string;
  isOn: boolean;
}

export interface Link {
  key: string;
  title: string;
  summary: string;
  state: "made" | "stuck" | "offered";
}

/** A setting: some of `taxa`, which are in the order of the tree's tips; an option; or a number. */
export interface Ask {
  name: string;
  label: string;
  taxa?: Taxon[];
  options?: string[];
  value?: string | number | null;
}

/** What can be changed about the link on show. */
export interface Options {
  about?: string;
  taxa?: Taxon[];
  sites?: { noun: string; first: number; last: number };
  asks?: Ask[];
  rivals?: { offered: Record<string, string>; value: string };
  canRemove?: boolean;
  hasFiles?: boolean;
}

export interface Menus {
  sources: string[];
  source: string;
  /** Whether each can be used on the present data. */
  tools: Record<string, boolean>;
  tool: string;
  modelsLabel: string;
  /** Titles, by name. */
  models: Record<string, string>;
  model: string;
  /** What has become of the user's changes while stepping, if there is anything to say. */
  changes: string;
  /** Other ways to read the present data: the words for each, by its name. */
  readings: Record<string, string>;
  links: Link[];
  shown: string;
  panel: Options;
  python: string;
}

export type Choose = (menu: string, value: unknown) => void;

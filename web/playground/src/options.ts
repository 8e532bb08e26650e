/** What the page's address can choose. */
export interface Options {
  room: string;
  /** For a machine with no GPU. */
  cheap: boolean;
  /** Seconds by which inputs are sent early, for a machine that stalls. */
  buffer: number;
}

export function readOptions(search: string): Options {
  const query = new URLSearchParams(search);
  return {
    room: query.get("room") || "island",
    cheap: query.get("graphics") === "low",
    buffer: Number(query.get("buffer") ?? 0.03),
  };
}

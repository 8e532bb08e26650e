/** @internal Copies options over a device's defaults. One that is undefined keeps its default. */
export function applyOptions<Options extends object>(device: Options, options: Options): void {
  Object.assign(device, Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)));
}

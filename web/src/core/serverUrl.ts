/** The address of one of the game server's paths. A page that is hosted elsewhere names the server in a meta tag. */
export function serverUrl(path: string): string {
  const meta = globalThis.document?.querySelector<HTMLMetaElement>('meta[name="oddsmith-server"]');
  return `${meta?.content.trim().replace(/\/+$/, "") ?? ""}${path}`;
}

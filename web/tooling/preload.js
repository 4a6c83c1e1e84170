// Stands in for Vite's helper around each `import()`. A module that is preloaded with a hash is then imported from
// that checked copy, so a script that loads late is held to its hash like those in the page.

const requested = new Map();

function request(file) {
  const href = `/${file}`;
  if (document.querySelector(`link[href="${href}"], script[src="${href}"]`)) return undefined;
  const listed = document.querySelector("meta[name=oddsmith-integrity]")?.content.split(",") ?? [];
  const integrity = listed.find((entry) => entry.startsWith(`${file} `))?.split(" ")[1] ?? "";
  const rel = file.endsWith(".css") ? "stylesheet" : "modulepreload";
  const link = Object.assign(document.createElement("link"), { rel, href, integrity, crossOrigin: "" });
  if (!link.relList.supports(rel)) return undefined;
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      requested.delete(file);
      reject(new Error(`${href} did not load, or does not match its hash.`));
    };
    document.head.append(link);
  });
}

export async function __vitePreload(load, files = []) {
  for (const file of files) if (!requested.has(file)) requested.set(file, request(file));
  await Promise.all(files.map((file) => requested.get(file)));
  return load();
}

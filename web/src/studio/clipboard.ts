/** The cells of text copied from a spreadsheet. With no tabs, semicolons or commas between names also part cells. */
export function parseCells(copied: string): string[][] {
  const text = copied
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\n+$/, "");
  const separator = text.includes("\t")
    ? "\t"
    : text.includes(";")
      ? ";"
      : /[^\d\s] *,|, *[^\d\s]/.test(text)
        ? ","
        : "\t";
  const cell = new RegExp(` *"((?:[^"]|"")*)" *(?=[${separator}\n]|$)|[^${separator}\n]*`, "y");
  const rows: string[][] = [[]];
  for (let offset = 0; offset <= text.length; offset = cell.lastIndex + 1) {
    cell.lastIndex = offset;
    const [whole = "", quoted] = cell.exec(text) ?? [];
    rows.at(-1)?.push((quoted?.replaceAll('""', '"') ?? whole).trim());
    if (text[cell.lastIndex] === "\n") rows.push([]);
  }
  return rows;
}

/** Tab-separated, with anything that a spreadsheet would take for a formula marked as text. */
export function formatCells(rows: readonly (readonly string[])[]): string {
  const cell = (text: string) => {
    const inert = /^[=+@-]/.test(text) ? `'${text}` : text;
    return /["\t\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return rows.map((row) => row.map(cell).join("\t")).join("\n");
}

/** A number as people write it, or the reason why it is none. */
export function parseNumber(written: string): number | string {
  const text = written
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, "")
    .replace("−", "-")
    .trim();
  if (/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    const [whole, part] = text.split(/[.,]/);
    return `"${written}" could be ${whole}${part} or ${Number(`${whole}.${part}`)}. Write it with no thousands separator.`;
  }
  const grouped = /^-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?$/.exec(text)?.[1];
  const bare = (grouped ? text.replaceAll(grouped, "") : text).replace(",", ".");
  if (!/^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(bare)) return `"${written}" is not a number.`;
  const value = Number(bare);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : `"${written}" is too large here. Write it under Source.`;
}

/** The symbol that `written` names, in any letter case if that leaves no doubt. */
export function findSymbol(written: string, symbols: readonly string[]): string | undefined {
  const names = [written.trim(), written.trim().replace(/^'/, "")];
  const alike = symbols.filter((symbol) => names.some((name) => name.toLowerCase() === symbol.toLowerCase()));
  return names.find((name) => symbols.includes(name)) ?? (alike.length === 1 ? alike[0] : undefined);
}
